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

// maxSignal is the highest number that a signal has on any system.
const maxSignal = 64

// Catching reports whether any handle catches a signal. It is safe from any goroutine.
func (l *Loop) Catching(sig syscall.Signal) bool { return l.catching[sig].Load() > 0 }

// Catch runs caught in the poll phase each time that sig arrives. The handle is unreferenced.
func (l *Loop) Catch(sig syscall.Signal, caught func()) *Signal {
	arrivals := make(chan os.Signal, 32)
	signal.Notify(arrivals, sig)
	l.catching[sig].Add(1)
	s := &Signal{}
	s.Open(l, "SignalWrap", func() {
		l.catching[sig].Add(-1)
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
