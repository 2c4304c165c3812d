package stdio

import (
	"errors"
	"io"

	"golang.org/x/term"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

var fileShape = js.NewShape("fd", "autoClose")

func newInput(rt *runtime.Runtime) js.Value {
	fd := runtime.FD(rt.Stdin)
	var input *js.Object
	if fd == 0 && term.IsTerminal(fd) {
		input = rt.Construct(js.Get(rt.Require("tty"), "ReadStream"), js.Int(fd))
	} else if socket := openPipe(rt, fd, true); socket != nil {
		input = socket.Object
	} else if net.DescriptorKind(fd) == "FILE" && rt.Builtin("fs") != nil {
		return rt.Construct(js.Get(rt.Builtin("fs"), "ReadStream"), js.Null, rt.Record(fileShape, js.Int(fd), js.False))
	} else {
		return newReader(rt)
	}
	js.Put(input, "fd", js.Int(fd))
	whenPaused(rt, stream.Of(input), func(s *stream.Stream) {
		if handle := js.AsObject(js.Get(input, "_handle")); handle != nil {
			s.R.Reading = false
			rt.Invoke(handle, "readStop")
		}
	})
	return input
}

// whenPaused runs stop once the script has paused standard input, which must then let the program end.
func whenPaused(rt *runtime.Runtime, s *stream.Stream, stop func(*stream.Stream)) {
	stream.Load(rt).Listen().On(s.Object, "pause", func(js.Value) {
		rt.NextTick(func() {
			if s.R.Flow != stream.Flowing {
				stop(s)
			}
		})
	})
}

// newReader returns a stream over any Go reader. A read may never return, so it has a goroutine of
// its own and not a thread of the pool.
func newReader(rt *runtime.Runtime) *js.Object {
	streams, handle, busy := stream.Load(rt), new(loop.Handle), false
	s := streams.InitReadable(streams.Readable.New(), nil)
	if rt.Stdin == nil {
		s.R.Push(js.Null)
		return s.Object
	}
	handle.Open(rt.Loop, "PipeWrap", nil)
	received := func(data []byte, err error) {
		busy = false
		handle.SetActive(false)
		if len(data) > 0 || err == nil {
			s.R.PushBytes(data)
		}
		if errors.Is(err, io.EOF) {
			s.R.Push(js.Null)
		} else if err != nil {
			s.Fail(rt.ErrnoError(err, "read"))
		}
	}
	streams.Implement(rt.On(s.Object).With(js.Hidden), stream.Hooks{
		Read: func(_ *stream.Stream, size int) {
			if handle.SetActive(true); busy {
				return
			}
			busy = true
			cause := rt.Capture()
			go func() {
				data := make([]byte, max(size, 1))
				n, err := rt.Stdin.Read(data)
				rt.Loop.Post(func() { rt.Callback("stdin read", cause, func() { received(data[:n:n], err) }) })
			}()
		},
		Destroy: func(_ *stream.Stream, err js.Value, done stream.Done) {
			handle.SetRef(false)
			done(err)
		},
	})
	for _, name := range [...]string{"ref", "unref"} {
		rt.On(s.Object).With(js.Hidden).Method(name, 0, func(c js.Call) js.Value {
			handle.SetRef(name == "ref")
			return c.This
		})
	}
	whenPaused(rt, s, func(s *stream.Stream) {
		s.R.Reading = false
		handle.SetActive(false)
	})
	return s.Object
}
