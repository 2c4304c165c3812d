package engine

import (
	"strings"
	"testing"
)

func TestEndlessChainsAreRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("each makes over 100,000 objects")
	}
	for _, step := range []string{
		"o = Object.create(o)", "o = Object.create(o, {})", "F.prototype = o, o = new F", "o = new Proxy(o, {})", "o = new Proxy({}, o)",
		"F.prototype = o, o = Reflect.construct(Array, [], F)",
		"o = Object.getPrototypeOf(Object.setPrototypeOf(o, {}))",
	} {
		inRealm(t, func(r *Realm) {
			got := r.outcome("{ let o = {}, F = function () {}; const first = o; for (let i = 0; i < 5e5; i++) " + step + "; first }")
			if !strings.HasPrefix(got, "RangeError") {
				t.Errorf("%s: got %s", step, got)
			}
		})
	}
}
