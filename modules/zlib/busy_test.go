package zlib_test

import (
	"strings"
	"testing"

	"github.com/gonode/gonode"
	"github.com/gonode/gonode/modules"
)

// Node aborts here, so this cannot be a recorded script.
func TestSecondTransformAtOnceIsRefused(t *testing.T) {
	err := gonode.Config{Modules: modules.All()}.RunString(t.Context(), `
		const gunzip = require('zlib').createGunzip();
		for (let i = 0; i < 2; i++) gunzip._transform(Buffer.from([0x1f]), 'buffer', () => {});`)
	if err == nil || !strings.Contains(err.Error(), "while a write is in progress") {
		t.Fatalf("got %v", err)
	}
}
