package runtime

import (
	"io"
	"testing"

	"github.com/gonode/gonode/loop/trace"
)

// inLoop calls f where the loop calls its callbacks from.
func inLoop(recording *trace.Recording, f func(callback func())) {
	rt := New(Options{Env: NewEnv(nil), Dir: PrivateDir("/"), Stdout: io.Discard, Stderr: io.Discard, Recording: recording})
	nothing := func() {}
	rt.Run(func() {
		rt.Loop.Defer(func() { f(func() { rt.Callback("callback", rt.Capture(), nothing) }) })
	})
}

func TestUntracedCallbackAllocatesNothing(t *testing.T) {
	allocations := -1.0
	inLoop(nil, func(callback func()) { allocations = testing.AllocsPerRun(100, callback) })
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkCallback(b *testing.B) {
	for name, recording := range map[string]*trace.Recording{"untraced": nil, "traced": trace.New()} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			inLoop(recording, func(callback func()) {
				for b.Loop() {
					callback()
				}
			})
		})
	}
}
