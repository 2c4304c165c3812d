package runtime

import (
	"os/signal"
	"syscall"
)

// restoreDefault gives a signal back to Go's own handler, which is as near to its default action as
// macOS allows without cgo.
func restoreDefault(sig syscall.Signal) { signal.Reset(sig) }

func restoreGoHandler(syscall.Signal) {}
