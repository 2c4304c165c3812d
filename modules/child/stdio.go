package child

// This file turns the stdio option into a child's descriptors.

import (
	"slices"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

type slotKind uint8

const (
	given   slotKind = iota // a descriptor that exists, or none
	piped                   // a pipe that the script uses
	ipc                     // the message channel
	relayed                 // a pipe to an output of the runtime that has no descriptor
)

// A slot says what one of a child's descriptors is.
type slot struct {
	kind slotKind
	fd   int
	// lender is the socket whose descriptor the child is given.
	lender *net.Socket
	output *runtime.Output
	// near is our end of a pipe.
	near *loop.Stream
}

func (m *module) stdioList(option js.Value) []js.Value {
	switch {
	case js.IsArray(option):
		return js.Elements(js.AsObject(option))
	case js.IsString(option) && slices.Contains([]string{"ignore", "overlapped", "pipe", "inherit"}, option.String()):
		return []js.Value{option, option, option}
	}
	panic(m.rt.InvalidArgValue("stdio", option, "is invalid"))
}

func (m *module) slots(options *js.Object, sync bool) []slot {
	var list []js.Value
	if option := js.Get(options, "stdio"); option.ToBoolean() {
		list = m.stdioList(option)
	}
	slots := make([]slot, max(len(list), 3))
	for i := range slots {
		s := m.slot(js.Call{Arguments: list}.Argument(i), i)
		if s.kind == ipc && sync {
			panic(m.rt.Error("ERR_IPC_SYNC_FORK", "IPC cannot be used with synchronous forks"))
		} else if s.kind == ipc && channelIn(slots) >= 0 {
			panic(m.rt.Error("ERR_IPC_ONE_PIPE", "Child process can have only one IPC pipe"))
		}
		slots[i] = s
	}
	return slots
}

func channelIn(slots []slot) int {
	return slices.IndexFunc(slots, func(s slot) bool { return s.kind == ipc })
}

func (m *module) slot(v js.Value, index int) slot {
	is := func(word string) bool { return v.SameAs(js.Str(word)) }
	switch fd, open := js.Get(js.AsObject(v), "fd"), net.StreamOf(v); {
	case is("ignore") || js.IsNullish(v) && index > 2:
		return slot{fd: -1}
	case is("pipe") || is("overlapped") || js.IsNullish(v) || js.IsNumber(v) && v.ToFloat() < 0:
		return slot{kind: piped}
	case is("ipc"):
		return slot{kind: ipc}
	case is("inherit"):
		return m.inherit(index)
	case v == js.Value(m.rt.Stdout.Stream):
		return m.inherit(1)
	case v == js.Value(m.rt.Stderr.Stream):
		return m.inherit(2)
	case js.IsNumber(v):
		return m.inherit(int(v.ToInteger()))
	case js.IsNumber(fd):
		return slot{fd: int(fd.ToInteger())}
	case open != nil && open.FD() >= 0:
		return slot{fd: open.FD(), lender: net.SocketOf(v)}
	case js.IsString(v) || js.IsView(v):
		panic(m.rt.TypeError("ERR_INVALID_SYNC_FORK_INPUT", "Asynchronous forks do not support Buffer, TypedArray, DataView or string input: %s", m.rt.Inspect(v)))
	}
	panic(m.rt.InvalidArgValue("stdio", v, "is invalid"))
}

// inherit takes the standard three from the runtime, whose host may have given it other streams
// than the process's.
func (m *module) inherit(fd int) slot {
	if fd > 2 {
		return slot{fd: fd}
	}
	if own := m.rt.StandardDescriptors()[fd]; own >= 0 || fd == 0 {
		return slot{fd: own}
	}
	return slot{kind: relayed, output: [...]*runtime.Output{&m.rt.Stdout, &m.rt.Stderr}[fd-1]}
}

// launch makes the pipes and starts the child. The pipes stay open even if it fails.
func launch(l *loop.Loop, c *loop.Command, slots []slot, exited func(syscall.WaitStatus)) (*loop.Process, error) {
	for i := range slots {
		s := &slots[i]
		if s.kind != given {
			ends, err := loop.SocketPair()
			if err != nil {
				return nil, err
			}
			defer func() { _ = unix.Close(ends[1]) }() // the child has its own copy
			s.fd, s.near = ends[1], l.NewStream(net.PipeKind)
			if err := s.near.Adopt(ends[0]); err != nil {
				return nil, err
			}
		}
		c.Files = append(c.Files, s.fd)
	}
	return l.Spawn(c, exited)
}

// relay copies what the child writes to the runtime's output, and then calls done.
func (s *slot) relay(done func()) {
	received := func(data []byte, err error) {
		if s.output.WriteNow(data); err != nil {
			s.near.Close(done)
		}
	}
	if err := s.near.ReadStart(loop.ReaderFunc(received)); err != nil {
		received(nil, err)
	}
}
