// Package stdio makes process.stdin, process.stdout and process.stderr.
//
// Each is a terminal, a socket or a plain stream, as its descriptor is. A runtime that does not own
// the process leaves its host's pipes as they are, and treats them as plain readers and writers.
package stdio

import (
	"time"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// patience is how long a program that is made to exit waits for a full pipe to take more output.
const patience = 250 * time.Millisecond

// Exports returns an object with stdin, stdout and stderr, each made at first touch.
func Exports(rt *runtime.Runtime) js.Value {
	exports := rt.NewExports()
	exports.Lazy("stdin", func() js.Value { return newInput(rt) })
	exports.Lazy("stdout", func() js.Value { return newOutput(rt, &rt.Stdout) })
	exports.Lazy("stderr", func() js.Value { return newOutput(rt, &rt.Stderr) })
	return exports.Object
}

var sidesShape = js.NewShape("readable", "writable")

// openPipe returns a socket that reads or writes a descriptor, or nil if that is no pipe or socket.
func openPipe(rt *runtime.Runtime, fd int, reads bool) *net.Socket {
	if !rt.OwnsProcess {
		return nil
	}
	handle, err := net.Adopt(rt.Loop, fd)
	if err != nil {
		return nil
	}
	// The programs that use the pipe after this one expect it to block.
	rt.OnClose(func() { _ = handle.SetBlocking(true) })
	sockets := net.Of(rt)
	socket := sockets.InitSocket(sockets.Socket.New(), rt.Record(sidesShape, js.Bool(reads), js.Bool(!reads)), nil)
	socket.Open(handle, true)
	socket.R.Flow = stream.Idle
	return socket
}

func newOutput(rt *runtime.Runtime, output *runtime.Output) js.Value {
	var s *stream.Stream
	kind := "fs"
	if output.IsTerminal() && output.FD <= 2 {
		s, kind = stream.Of(rt.Construct(js.Get(rt.Require("tty"), "WriteStream"), js.Int(output.FD))), "tty"
		events.Of(rt).On(rt.Require("process"), "SIGWINCH", events.Of(rt).Listener(func(js.Call) { s.Invoke("_refreshSize") }))
	} else if socket := openPipe(rt, output.FD, false); socket != nil {
		s, kind = socket.Stream, "pipe"
		rt.OnClose(func() { flush(socket) })
	} else {
		s = newWriter(rt, output)
	}
	own := rt.On(s.Object)
	if own.Value("_type", js.Str(kind)); output.FD >= 0 {
		own.Value("fd", js.Int(output.FD))
	}
	own.Value("_isStdio", js.True)
	own.Alias("destroySoon", "destroy")
	// A standard stream outlives its errors, and cannot be closed.
	stream.Load(rt).Implement(own, stream.Hooks{Destroy: func(s *stream.Stream, err js.Value, done stream.Done) {
		done(err)
		if s.Undestroy(); !s.EmitClose {
			rt.NextTick(func() { s.Emit("close") })
		}
	}})
	if rt.Tracer != nil {
		write := js.Get(s.Object, "write")
		own.With(js.Hidden).Method("write", 3, func(c js.Call) js.Value {
			output.Trace(bytesOf(stream.Chunk{Data: c.Argument(0), Encoding: c.Argument(1)}))
			return rt.Call(write, c.This, c.Arguments...)
		})
	}
	output.Stream = s.Object
	return s.Object
}

func bytesOf(chunk stream.Chunk) []byte {
	if text, ok := chunk.Data.(js.String); ok {
		encoding, _ := bind.ParseEncoding(chunk.Encoding.String()) // UTF-8 unless it names another
		return encoding.Bytes(text)
	}
	data, _ := js.Bytes(chunk.Data)
	return data
}

// flush writes what is still queued when process.exit or an uncaught error ends the program, for as
// long as the reader keeps up.
func flush(socket *net.Socket) {
	if socket.Handle == nil {
		return
	}
	for _, chunk := range socket.W.Queued() {
		socket.Handle.Write([][]byte{bytesOf(chunk)}, nil)
	}
	socket.Handle.Drain(patience)
}

// newWriter returns a stream whose writes are over when they return, unless a worker's parent is behind.
func newWriter(rt *runtime.Runtime, output *runtime.Output) *stream.Stream {
	streams := stream.Load(rt)
	class := rt.NewClass(bind.ClassSpec{Name: "SyncWriteStream", Style: bind.FunctionStyle, Extends: streams.Writable.Constructor})
	var waiting loop.Request
	var resume stream.Done
	caughtUp := func() {
		rt.Later("stdio drain", func() {
			waiting.End()
			resume(nil)
		})
	}
	streams.Implement(class.Props, stream.Hooks{Write: func(_ *stream.Stream, chunk stream.Chunk, done stream.Done) {
		if _, err := output.Write(bytesOf(chunk)); err != nil {
			done(rt.SystemError(err, "write"))
		} else if output.Behind(caughtUp) {
			waiting.Begin(rt.Loop, "WriteWrap")
			resume = done
		} else {
			done(nil)
		}
	}})
	s := streams.InitWritable(class.New(), nil)
	rt.OnClose(func() {
		for _, chunk := range s.W.Queued() {
			output.WriteNow(bytesOf(chunk))
		}
	})
	s.W.DecodeStrings = false
	js.Put(s.Object, "readable", js.False)
	return s
}
