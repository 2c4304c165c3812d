package runtime

// This file gives signals the actions that they have in Node, which are the system's. Go's runtime has
// its own for some: it prints every goroutine at SIGQUIT, and ignores SIGUSR2.

import (
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/gonode/gonode/loop"
)

var fatalSignals = [...]syscall.Signal{syscall.SIGQUIT, syscall.SIGABRT, syscall.SIGUSR2, syscall.SIGALRM, syscall.SIGVTALRM, syscall.SIGXCPU, syscall.SIGIO}

// OwnSignals has those signals end the process. It is for a program that does nothing but run a script.
func OwnSignals() {
	for _, sig := range fatalSignals {
		restoreDefault(sig)
	}
	for _, sig := range [...]syscall.Signal{syscall.SIGHUP, syscall.SIGINT} {
		if signal.Ignored(sig) { // Go keeps that from its parent, and Node does not
			restoreDefault(sig)
		}
	}
}

// Catch is Loop.Catch for a runtime that owns the process. End it with Uncatch.
func (rt *Runtime) Catch(sig syscall.Signal, caught func()) *loop.Signal {
	if slices.Contains(fatalSignals[:], sig) {
		restoreGoHandler(sig)
	}
	return rt.Loop.Catch(sig, caught)
}

// Uncatch closes a signal's handle, and gives the signal its default action again.
func Uncatch(sig syscall.Signal, handle *loop.Signal) {
	if handle.Close(nil); slices.Contains(fatalSignals[:], sig) {
		restoreDefault(sig)
	}
}

// DieBy ends the whole process as the default action of a signal does.
func DieBy(sig syscall.Signal) {
	restoreDefault(sig)
	_ = syscall.Kill(os.Getpid(), sig)
	time.Sleep(time.Second) // another thread may be the one that takes it
	os.Exit(128 + int(sig))
}
