package runtime

import (
	"os/signal"
	"syscall"
)

// RestoreDefault gives a signal back to Go's own handler, which is as near to its default action as
// macOS allows without cgo.
func RestoreDefault(sig syscall.Signal) { signal.Reset(sig) }
