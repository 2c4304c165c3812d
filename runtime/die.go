package runtime

import (
	"os"
	"syscall"
	"time"
)

// DieBy ends the whole process as the default action of a signal does.
func DieBy(sig syscall.Signal) {
	RestoreDefault(sig)
	_ = syscall.Kill(os.Getpid(), sig)
	time.Sleep(time.Second) // another thread may be the one that takes it
	os.Exit(128 + int(sig))
}
