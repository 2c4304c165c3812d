package main

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/gonode/gonode"
	"github.com/gonode/gonode/modules"
)

// BenchmarkEmbedded times the scripts through the Go API. "make profile" records it for the compiler.
func BenchmarkEmbedded(b *testing.B) {
	needsProcess := regexp.MustCompile(`^(child|serve)-`)
	scripts, _ := filepath.Glob("*.*js")
	for _, script := range scripts {
		if needsProcess.MatchString(script) {
			continue
		}
		b.Run(script, func(b *testing.B) {
			config := gonode.Config{Modules: modules.All(), Stderr: os.Stderr}
			for b.Loop() {
				if err := config.RunFile(b.Context(), script); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
