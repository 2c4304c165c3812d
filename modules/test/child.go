package test

import (
	"strings"

	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
)

// A file's process sends its events on its standard output, so that they keep their order with what it
// prints. Each is the marker, the serialised event in base64, and a line feed.
const (
	childVariable = "NODE_TEST_CONTEXT"
	marker        = "\x1b]gonode-test;"
)

func (m *module) sendToParent(kind string, data *js.Object) {
	if kind == "" {
		return
	}
	rt := m.rt
	if details := js.AsObject(js.Get(data, "details")); js.Has(details, "error") {
		js.Put(details, "error", m.pack(js.Get(details, "error"), 0))
	}
	if js.Has(data, "message") {
		js.Put(data, "message", m.pack(js.Get(data, "message"), 0))
	}
	serialised, _ := js.Bytes(rt.Invoke(rt.Require("v8"), "serialize", rt.NewArray(js.Str(kind), data)))
	if m.toParent == nil {
		m.toParent = m.destination("stdout")
	}
	m.toParent(js.Str(marker + bind.Base64.Text(serialised).String() + "\n"))
}

// pack makes a value fit to serialise. An error keeps its properties, and what cannot be cloned becomes its text.
func (m *module) pack(v js.Value, depth int) js.Value {
	rt, err := m.rt, js.AsObject(v)
	if !inspect.IsError(rt.JS(), v) || depth > 10 {
		if rt.Try(func() { rt.Invoke(rt.Require("v8"), "serialize", v) }) != nil {
			return js.Str(rt.Inspect(v))
		}
		return v
	}
	hidden, shown := rt.NewObject(), rt.NewObject()
	_ = rt.Try(func() { // a getter may throw
		for _, name := range []string{"stack", "message", "name", "cause"} {
			if js.Has(err, name) {
				js.Put(hidden, name, m.pack(js.Get(err, name), depth+1))
			}
		}
		for _, key := range js.Keys(err, false) {
			js.Put(shown, js.KeyOf(key), m.pack(js.Get(err, js.KeyOf(key)), depth+1))
		}
	})
	return rt.Record(js.NewShape("packedError", "shown"), hidden, shown)
}

func (m *module) unpack(v js.Value) js.Value {
	if !js.Has(js.AsObject(v), "packedError") {
		return v
	}
	err := m.rt.NewError("Error", "")
	for i, name := range []string{"shown", "packedError"} {
		part := js.AsObject(js.Get(js.AsObject(v), name))
		for _, key := range js.Keys(part, false) {
			if own, _ := js.Own(err, js.KeyOf(key)); own.Attributes&js.Enumerable == 0 {
				js.Define(err, js.KeyOf(key), m.unpack(js.Get(part, js.KeyOf(key))), []js.Attributes{js.Plain, js.Hidden}[i])
			}
		}
	}
	return err
}

// A fileRun is a file that runs in a process of its own. Its events wait for those of earlier files.
type fileRun struct {
	*test
	dir  string
	env  js.Value
	args []string

	queue             []func()
	results, failures int
}

func (f *fileRun) start(done func()) {
	rt, process := f.rt, f.rt.Require("process")
	env := js.AsObject(rt.Call(rt.Intrinsic("Object.assign"), js.Undefined, rt.NewObject(), js.Or(f.env, js.Get(process, "env"))))
	js.Put(env, childVariable, js.Str("child-v8"))
	js.Put(env, "NODE_TEST_WORKER_ID", js.Int((f.id-1)%f.root.concurrency+1))
	child := js.AsObject(rt.Invoke(rt.Require("child_process"), "spawn", js.Str(rt.ExecPath), rt.NewStrings(f.args),
		rt.Record(js.NewShape("cwd", "env", "stdio", "signal"), js.Str(f.dir), env, rt.NewStrings([]string{"ignore", "pipe", "pipe"}), js.Or(f.signal, js.Undefined))))
	for _, name := range []string{"stdout", "stderr"} {
		lines := rt.Invoke(rt.Require("readline"), "createInterface", js.Get(child, name))
		f.events.On(js.AsObject(lines), "line", f.events.Listener(func(c js.Call) { f.receive("test:"+name, js.ToString(c.Argument(0))) }))
	}
	f.events.On(child, "error", f.events.Listener(func(c js.Call) { f.fail("testCodeFailure", c.Argument(0)) }))
	f.events.On(child, "close", f.events.Listener(func(c js.Call) {
		if !c.Argument(0).StrictEquals(js.Int(0)) && f.failures == 0 && f.err == nil {
			f.fail("testCodeFailure", js.Str("test failed"))
			js.Put(f.err, "exitCode", c.Argument(0))
			js.Put(f.err, "signal", c.Argument(1))
		}
		done()
	}))
}

func (f *fileRun) receive(stream, line string) {
	rt := f.rt
	printed, encoded, isEvent := strings.Cut(line, marker)
	if printed != "" || !isEvent {
		data := rt.Build(nil, js.NewShape("file", "message"), js.Str(f.name), js.Str(printed+"\n"))
		f.queue = append(f.queue, func() { f.sink(stream, data) })
	}
	var event *js.Object
	if isEvent && rt.Try(func() {
		event = js.AsObject(rt.Invoke(rt.Require("v8"), "deserialize", rt.NewBuffer(bind.Base64.Bytes(js.Str(encoded)))))
	}) == nil {
		f.accept(js.At(event, 0).String(), js.AsObject(js.At(event, 1)))
	}
	f.root.flush()
}

func (f *fileRun) accept(kind string, data *js.Object) {
	if details := js.AsObject(js.Get(data, "details")); js.Has(details, "error") {
		js.Put(details, "error", f.unpack(js.Get(details, "error")))
	}
	if kind != "test:pass" && kind != "test:fail" {
		f.queue = append(f.queue, func() { f.sink(kind, data) })
		return
	}
	if f.results++; kind == "test:fail" && !js.Has(data, "todo") {
		f.failures++
	}
	f.queue = append(f.queue, func() {
		if js.Get(data, "nesting").ToInteger() == 0 {
			f.root.shown++
			js.Put(data, "testNumber", js.Int(f.root.shown))
		}
		f.publishResult(kind, data)
	})
}

// forward passes on the waiting events, and reports whether they leave nothing to say of the file itself.
func (f *fileRun) forward() bool {
	queue := f.queue
	f.queue = nil
	for _, send := range queue {
		send()
	}
	return f.results > 0 && f.err == nil
}
