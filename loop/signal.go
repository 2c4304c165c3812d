package loop

import (
	"os"
	"os/signal"
	"syscall"
)

// A Signal is a handle that catches one signal for the whole process while it is open.
type Signal struct {
	Handle
	// Raise does what the signal's arrival does.
	Raise func()
}

// Catch runs caught in the poll phase each time that sig arrives. The handle is unreferenced.
func (l *Loop) Catch(sig syscall.Signal, caught func()) *Signal {
	arrivals := make(chan os.Signal, 32)
	signal.Notify(arrivals, sig)
	s := &Signal{}
	s.Open(l, "SignalWrap", func() {
		signal.Stop(arrivals)
		close(arrivals)
	})
	s.SetRef(false)
	s.SetActive(true)
	s.Raise = func() {
		l.Post(func() {
			if !s.Closed() {
				caught()
			}
		})
	}
	go func() {
		for range arrivals {
			s.Raise()
		}
	}()
	return s
}
