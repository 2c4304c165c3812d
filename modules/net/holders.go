package net

import js "github.com/gonode/gonode/runtime/engine"

// A Holder is another process that has been sent some of a server's connections.
type Holder interface {
	// Count gives the number that are still open there.
	Count(func(int))
	// WhenEmpty calls back once none is.
	WhenEmpty(func())
}

// CountedBy returns the server that accepted the socket and still counts it, or nil.
func (s *Socket) CountedBy() *Server { return s.counter }

// AddHolder makes getConnections and close take a process's connections into account.
func (s *Server) AddHolder(h Holder) { s.holders = append(s.holders, h) }

func (s *Server) countConnections(callback *js.Object) {
	total, left := s.connections, len(s.holders)+1
	add := func(count int) {
		if total, left = total+count, left-1; left == 0 {
			s.m.rt.NextTickCall(callback, js.Null, js.Int(total))
		}
	}
	for _, h := range s.holders {
		h.Count(add)
	}
	add(0)
}

// awaitHolders holds "close" back as a connection of the server's own would.
func (s *Server) awaitHolders() {
	for _, h := range s.holders {
		s.awaited++
		h.WhenEmpty(func() {
			s.awaited--
			s.closeIfDrained()
		})
	}
}
