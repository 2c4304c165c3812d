package worker

import (
	"slices"
	"strings"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/clone"
	"github.com/gonode/gonode/modules/diagnostics"
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/perf"
	"github.com/gonode/gonode/modules/v8"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A worker is the state of a Worker: the parent's handle on another runtime.
type worker struct {
	loop.Handle
	rt     *runtime.Runtime
	object *js.Object
	cause  runtime.Cause
	name   string
	limits limits
	port   *port

	// runtime is the worker's own. The parent may only terminate it and read its loop's usage.
	runtime *runtime.Runtime
	ended   chan struct{}

	stdin          js.Value
	stdout, stderr output
}

func newWorker(rt *runtime.Runtime, this *js.Object, c js.Call) {
	given := js.AsObject(c.Argument(1))
	args := readStrings(rt, given, "argv")
	main, env := readProgram(rt, c.Argument(0), given), readEnv(rt, js.Get(given, "env"))
	flags := readFlags(rt, given, env)
	if main.inputType == "" {
		main.inputType = flags.Get("input-type")
	}
	w := &worker{rt: rt, object: this, stdin: js.Null, limits: readLimits(js.Get(given, "resourceLimits")), ended: make(chan struct{})}
	if name := js.Get(given, "name"); name.ToBoolean() {
		w.name = strings.TrimSpace(rt.CheckString(name, "options.name"))
	}
	stdin := w.openStreams(given)
	parent := threadOf(rt)
	data := clone.Pack(rt, rt.NewArray(js.Get(given, "workerData"), js.Or(parent.environmentData, js.Undefined)), clone.TransferList(rt, js.Get(given, "transferList")))

	options := rt.Options
	options.Env, options.Flags, options.Args = env, flags, slices.Concat([]string{main.path}, args)
	options.Stdin, options.Stdout, options.Stderr = stdin, &w.stdout, &w.stderr
	options.OwnsProcess, options.ThreadID = false, parent.family.newID()
	options.KeepsDescriptors, options.Inherited = !js.Or(js.Get(given, "trackUnmanagedFds"), js.True).ToBoolean(), rt.StandardDescriptors()
	options.OnFatal = func(thrown js.Value) {
		message := packError(w.runtime, thrown)
		w.tell("error", func() { w.emit("error", unpackError(rt, message)) })
	}
	w.runtime = runtime.New(options)
	ours, theirs := newPair()
	w.runtime.OnClose(theirs.close)
	w.runtime.OnClose(stdin.end)
	child := runtime.Use(w.runtime, func(t *thread, own *runtime.Runtime) {
		t.join(own, parent.family)
		t.name, t.limits, t.parent = w.name, w.limits, theirs
	})

	js.Attach(this, w)
	w.open(ours)
	parent.children[w] = true
	if limit := w.limits[heapLimit]; limit > 0 {
		w.limitHeap(parent.family, limit)
	}
	go w.run(func() {
		w.tell("online", func() { w.emit("online") })
		both, _ := data.Unpack(w.runtime)
		child.workerData, child.environmentData = js.At(js.AsObject(both), 0), js.At(js.AsObject(both), 1)
		w.runtime.Program(main.run)()
	})
	rt.NextTick(func() { rt.EmitProcess("worker", this) })
	diagnostics.Named(rt, "worker_threads").PublishRecord(js.NewShape("worker"), this)
}

func (w *worker) openStreams(given *js.Object) *input {
	w.stdout, w.stderr = output{worker: w, name: "stdout", echo: &w.rt.Stdout}, output{worker: w, name: "stderr", echo: &w.rt.Stderr}
	for _, o := range []*output{&w.stdout, &w.stderr} {
		if js.Get(given, o.name).ToBoolean() {
			o.echo = nil
		}
	}
	stdin := newInput()
	if js.Get(given, "stdin").ToBoolean() {
		w.stdin = stdin.writable(w)
	} else {
		stdin.end()
	}
	return stdin
}

// open makes the worker a handle and an emitter. Its messages wait until they have a listener.
func (w *worker) open(box *mailbox) {
	w.Open(w.rt.Loop, "Worker", nil)
	w.SetActive(true)
	w.cause = w.rt.CaptureHandle(&w.Handle)
	w.port = openPort(w.rt, box)
	w.port.receive = func(kind string, data js.Value, _ []js.Value) { w.emit(kind, data) }
	emitters := events.Of(w.rt)
	emitters.Init(w.object)
	for _, event := range []string{"newListener", "removeListener"} {
		emitters.On(w.object, event, emitters.Listener(func(c js.Call) {
			if c.Argument(0).StrictEquals(js.Str("message")) && events.ListenerCount(w.object, "message") == 0 {
				w.port.listen(event == "newListener")
			}
		}))
	}
}

// run is the worker's goroutine.
func (w *worker) run(start func()) {
	if count := w.runtime.OnThreads; count != nil {
		count(1)
		defer count(-1)
	}
	code := w.runtime.Run(start)
	close(w.ended)
	w.rt.Loop.Post(func() { w.finish(code) })
}

// tell runs f as one of the parent's callbacks. It is safe from any goroutine.
func (w *worker) tell(what string, f func()) {
	w.rt.Loop.Post(func() { w.rt.Callback("worker "+what, w.cause, f) })
}

func (w *worker) emit(event string, args ...js.Value) { events.Of(w.rt).Emit(w.object, event, args...) }

func (w *worker) finish(code int) {
	for w.port.deliverNext(true) {
		continue
	}
	w.port.close()
	w.Close(nil)
	delete(threadOf(w.rt).children, w)
	w.runtime = nil // a script may keep the Worker for ever
	w.rt.Callback("worker exit", w.cause, func() {
		w.stdout.end()
		w.stderr.end()
		w.emit("exit", js.Int(code))
		w.rt.Invoke(w.object, "removeAllListeners")
	})
}

func (w *worker) setRef(ref bool) js.Value {
	w.SetRef(ref)
	w.port.SetRef(ref)
	return js.Undefined
}

func (w *worker) terminate(js.Call) js.Value {
	exited := w.rt.NewPromise()
	if w.Closed() {
		exited.Resolve(js.Undefined)
		return exited.Promise
	}
	w.setRef(true)
	w.runtime.Terminate(runtime.ExitFailure)
	emitters := events.Of(w.rt)
	emitters.Once(w.object, "exit", emitters.Listener(func(c js.Call) { exited.Resolve(c.Argument(0)) }))
	return exited.Promise
}

func workerClass(rt *runtime.Runtime) js.Value {
	class := rt.NewClass(bind.ClassSpec{Name: "Worker", Length: 1, Extends: events.Of(rt).Class.Constructor, Init: func(this *js.Object, c js.Call) {
		newWorker(rt, this, c)
	}})
	m := bind.MethodsOf[*worker](class.Props, "Worker")
	m.Method("postMessage", 0, func(w *worker, c js.Call) js.Value { return w.port.post(c) })
	m.Method("terminate", 0, (*worker).terminate)
	m.SymbolMethod(js.SymAsyncDispose, 0, func(w *worker, c js.Call) js.Value {
		return rt.Then(w.terminate(c), func(js.Value) js.Value { return js.Undefined }, nil)
	})
	m.Method("ref", 0, func(w *worker, _ js.Call) js.Value { return w.setRef(true) })
	m.Method("unref", 0, func(w *worker, _ js.Call) js.Value { return w.setRef(false) })
	m.Getter("stdin", func(w *worker) js.Value { return w.stdin })
	m.Getter("stdout", func(w *worker) js.Value { return w.stdout.readable() })
	m.Getter("stderr", func(w *worker) js.Value { return w.stderr.readable() })
	whileRunning := func(name string, after func() js.Value, get func(*worker) js.Value) {
		m.Getter(name, func(w *worker) js.Value {
			if w.Closed() {
				return after()
			}
			return get(w)
		})
	}
	whileRunning("threadId", func() js.Value { return js.Int(-1) }, func(w *worker) js.Value { return js.Int(w.runtime.ThreadID) })
	whileRunning("threadName", func() js.Value { return js.Null }, func(w *worker) js.Value { return js.Str(w.name) })
	whileRunning("resourceLimits", func() js.Value { return rt.NewObject() }, func(w *worker) js.Value { return w.limits.object(rt) })
	m.Getter("performance", func(w *worker) js.Value {
		performance := rt.On(rt.NewObject())
		performance.Method("eventLoopUtilization", 2, func(c js.Call) js.Value {
			if w.Closed() {
				return perf.Utilization(rt, loop.Usage{}, c)
			}
			return perf.Utilization(rt, w.runtime.Loop.Usage(), c)
		})
		return performance.Object
	})
	// These are the whole process's, since workers share its heap and its threads.
	measure := func(name string, take func(js.Call) js.Value) {
		m.Method(name, 0, func(w *worker, c js.Call) js.Value {
			figures := take(c)
			if w.Closed() {
				return rt.Rejected(rt.Error("ERR_WORKER_NOT_RUNNING", "Worker instance not running"))
			}
			return rt.Resolved(figures)
		})
	}
	measure("getHeapStatistics", func(js.Call) js.Value { return v8.HeapStatistics(rt) })
	measure("cpuUsage", func(c js.Call) js.Value { return rt.Invoke(rt.Require("process"), "threadCpuUsage", c.Argument(0)) })
	return class.Constructor
}
