package worker

// A worker's standard streams are a plain Go reader and writers, with the parent's streams behind them.

import (
	"bytes"
	"io"
	"sync"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

// An output carries what a worker prints to its parent's loop.
type output struct {
	worker *worker
	name   string
	// echo, unless the script asked to read the output itself, is the parent's own.
	echo *runtime.Output
	// stream is worker.stdout or worker.stderr, once a script has touched it.
	stream *js.Object
	ended  bool
	// full says that the stream wants no more, and wanted, if set, is called once it does.
	full   bool
	wanted func()

	// ahead, the worker's own, is what it has written since it last waited.
	ahead int
}

// mostAhead is how much a worker's stream writes before it waits for the parent.
const mostAhead = 1 << 20

// Write is the worker's side.
func (o *output) Write(text []byte) (int, error) {
	text = bytes.Clone(text)
	o.ahead += len(text)
	o.worker.tell(o.name, func() { o.print(text) })
	return len(text), nil
}

// Behind implements runtime.PacedWriter.
func (o *output) Behind(caughtUp func()) bool {
	if o.ahead < mostAhead {
		return false
	}
	o.ahead = 0
	o.worker.tell(o.name, func() {
		switch rt := o.worker.rt; {
		case o.echo != nil && o.echo.Stream != nil:
			rt.Invoke(o.echo.Stream, "write", js.Str(""), events.Of(rt).Listener(func(js.Call) { caughtUp() }))
		case o.echo == nil && o.full:
			o.wanted = caughtUp
		default:
			caughtUp()
		}
	})
	return true
}

func (o *output) print(text []byte) {
	rt := o.worker.rt
	if o.echo != nil && !o.echo.TryWrite(text) {
		rt.Invoke(js.AsObject(js.Get(rt.Require("process"), o.name)), "write", rt.NewBuffer(text))
	}
	if o.stream != nil || o.echo == nil {
		o.full = !rt.Invoke(o.readable(), "push", rt.NewBuffer(text)).ToBoolean()
	}
}

func (o *output) readable() *js.Object {
	if rt := o.worker.rt; o.stream == nil {
		read := events.Of(rt).Listener(func(js.Call) {
			if wanted := o.wanted; wanted != nil {
				wanted()
			}
			o.full, o.wanted = false, nil
		})
		o.stream = rt.Construct(js.Get(rt.Require("stream"), "Readable"), rt.Record(js.NewShape("read"), read))
		if o.echo != nil {
			rt.Invoke(o.stream, "resume") // nobody has to read it
		}
		if o.ended {
			o.end()
		}
	}
	return o.stream
}

func (o *output) end() {
	if o.ended = true; o.stream != nil {
		o.worker.rt.Invoke(o.stream, "push", js.Null)
	}
}

// An input holds what the parent has written to worker.stdin until the worker reads it.
type input struct {
	mu      sync.Mutex
	arrived sync.Cond
	unread  bytes.Buffer
	ended   bool
	// drained is called, on the worker's side, when all that was written has been read.
	drained func()
}

func newInput() *input {
	in := &input{}
	in.arrived.L = &in.mu
	return in
}

func (in *input) Read(room []byte) (int, error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	for in.unread.Len() == 0 {
		if in.ended {
			return 0, io.EOF
		}
		in.arrived.Wait()
	}
	n, _ := in.unread.Read(room)
	if drained := in.drained; in.unread.Len() == 0 && drained != nil {
		in.drained = nil
		drained()
	}
	return n, nil
}

func (in *input) add(data []byte, drained func()) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.unread.Write(data)
	in.drained = drained
	in.arrived.Broadcast()
}

func (in *input) end() {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.ended = true
	in.arrived.Broadcast()
}

// writable returns worker.stdin.
func (in *input) writable(w *worker) *js.Object {
	rt := w.rt
	methods := rt.On(rt.NewObject())
	methods.Method("write", 3, func(c js.Call) js.Value {
		data, _ := js.Bytes(c.Argument(0))
		done := c.Argument(2)
		if len(data) == 0 {
			return rt.Call(done, js.Undefined)
		}
		in.add(data, func() { w.tell("stdin", func() { rt.Call(done, js.Undefined) }) })
		return js.Undefined
	})
	methods.Method("final", 1, func(c js.Call) js.Value {
		in.end()
		return rt.Call(c.Argument(0), js.Undefined)
	})
	return rt.Construct(js.Get(rt.Require("stream"), "Writable"), methods.Object)
}
