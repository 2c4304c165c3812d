package worker

// This file is module.register. Each module of hooks runs in a thread of its own, which imports through
// the one registered before it. A thread that asks another waits for the answer, as on Node, so
// loading stays synchronous however much a hook awaits.

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"sync"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/clone"
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/loader"
	"github.com/gonode/gonode/runtime/loader/resolve"
)

// A registry is the hook threads of one runtime.
type registry struct {
	rt     *runtime.Runtime
	latest *hookThread

	mu sync.Mutex
	// news is what the threads have for the runtime, such as their output.
	news []func()
}

// A hookThread serves one request at a time, from the thread that was registered after it.
type hookThread struct {
	*runtime.Runtime
	// idle keeps the thread alive between requests. During one it does not, so that a hook that can
	// never answer ends it.
	idle    loop.Handle
	url     string
	exports *js.Object

	ended chan struct{}
	code  int
	fatal *clone.Message
}

// HookExports returns what module.register and --loader call.
func HookExports(rt *runtime.Runtime) js.Value {
	r, exports := &registry{rt: rt}, rt.NewExports()
	exports.Method("register", 1, func(c js.Call) js.Value {
		parent, options := c.Argument(1), js.AsObject(c.Argument(2))
		if js.IsObject(parent) && !js.Get(js.AsObject(parent), "href").ToBoolean() {
			parent, options = js.Get(js.AsObject(parent), "parentURL"), js.AsObject(parent)
		}
		if !threadOf(rt).internal { // where it can only be --require, saying it again
			data := clone.Pack(rt, js.Get(options, "data"), clone.TransferList(rt, js.Get(options, "transferList")))
			r.register(js.ToString(c.Argument(0)), js.ToString(js.Or(parent, js.Str("data:"))), data)
		}
		return js.Undefined
	})
	exports.Method("registerLoaders", 0, func(js.Call) js.Value {
		var calls []string
		for _, specifier := range rt.Flags.Loaders {
			calls = append(calls, fmt.Sprintf(`register(%q, pathToFileURL("./"));`, specifier))
		}
		rt.Warn("`--experimental-loader` may be removed in the future; instead use `register()`:\n--import 'data:text/javascript,"+
			`import { register } from "node:module"; import { pathToFileURL } from "node:url"; `+strings.Join(calls, " ")+"'", "ExperimentalWarning", "")
		for _, specifier := range rt.Flags.Loaders {
			r.register(specifier, resolve.FileURL(rt.Dir.Get()+"/"), clone.Pack(rt, js.Undefined, nil))
		}
		rt.Loader().ImportsMain = true
		return js.Undefined
	})
	return exports.Object
}

func (r *registry) register(specifier, parentURL string, data *clone.Message) {
	h := r.start()
	defer r.catchUp()
	h.ask(r.rt, func() *js.Object {
		imported := h.NewPromise()
		h.Loader().Import(js.ImportCall{Request: js.Request{Specifier: specifier}, Referrer: parentURL, Result: imported})
		return h.Then(imported.Promise, func(namespace js.Value) js.Value {
			h.url, h.exports = specifier, js.AsObject(namespace)
			if initialize := js.Get(h.exports, "initialize"); initialize != js.Undefined {
				given, _ := data.Unpack(h.Runtime)
				return h.Then(h.Call(initialize, js.Undefined, given), func(js.Value) js.Value { return js.Undefined }, nil)
			}
			return js.Undefined
		}, nil)
	})
	r.latest = h
	r.rt.Loader().Relay = func(step, subject string, context *js.Object) *js.Object {
		defer r.catchUp()
		return h.relay(r.rt, step, subject, context)
	}
}

func (r *registry) start() *hookThread {
	rt, family, previous := r.rt, threadOf(r.rt).family, r.latest
	h, options := &hookThread{ended: make(chan struct{})}, rt.Options
	options.Flags.Import, options.Flags.Loaders = nil, nil
	options.Stdin, options.Stdout, options.Stderr = strings.NewReader(""), echo{r, &rt.Stdout}, echo{r, &rt.Stderr}
	options.OwnsProcess, options.ThreadID, options.Inherited = false, family.newID(), rt.StandardDescriptors()
	options.OnFatal = func(thrown js.Value) { h.fatal = packError(h.Runtime, thrown) }
	h.Runtime = runtime.New(options)
	runtime.Use(h.Runtime, func(t *thread, own *runtime.Runtime) {
		t.join(own, family)
		t.internal = true
	})
	rt.OnClose(func() {
		if h.Terminate(runtime.ExitFailure); !rt.OwnsProcess {
			<-h.ended
		}
	})
	go func() {
		h.code = h.Run(h.Program(func(l *loader.Loader) {
			h.idle.Open(h.Loop, "MessagePort", nil)
			h.idle.SetActive(true)
			if previous != nil {
				l.Relay = func(step, subject string, context *js.Object) *js.Object {
					return previous.relay(h.Runtime, step, subject, context)
				}
			}
		}))
		close(h.ended)
		rt.Loop.Post(func() { rt.Callback("hooks exit", runtime.Cause{}, func() { h.follow(rt) }) })
	}()
	return h
}

// relay runs the thread's "resolve" or "load" hook for another.
func (h *hookThread) relay(asker *runtime.Runtime, step, subject string, context *js.Object) *js.Object {
	packed := clone.Pack(asker, context, nil)
	result := js.AsObject(h.ask(asker, func() *js.Object {
		own, _ := packed.Unpack(h.Runtime)
		return h.Loader().RunAsyncHook(h.url, step, js.AsObject(js.Get(h.exports, step)), subject, js.AsObject(own))
	}))
	if data, isBytes := js.Bytes(js.Get(result, "source")); isBytes { // cloning forgets that it was a Buffer
		js.Put(result, "source", asker.NewBuffer(data))
	}
	return result
}

// ask runs work in the thread, and returns or throws in the asker what its promise settles with.
func (h *hookThread) ask(asker *runtime.Runtime, work func() *js.Object) js.Value {
	results, failures := make(chan *clone.Message, 1), make(chan *clone.Message, 1)
	fail := func(reason js.Value) {
		h.idle.SetRef(true)
		failures <- packError(h.Runtime, reason)
	}
	h.Loop.Post(func() {
		h.Callback("hook", runtime.Cause{}, func() {
			h.idle.SetRef(false)
			h.Await(h.Async(func(d *js.Deferred) { d.Resolve(work()) }), func(result js.Value) {
				h.idle.SetRef(true)
				if ex := h.Try(func() { results <- clone.Pack(h.Runtime, result, nil) }); ex != nil {
					fail(ex.Value())
				}
			}, fail)
		})
	})
	select {
	case message := <-results:
		result, _ := message.Unpack(asker)
		return result
	case message := <-failures:
		panic(unpackError(asker, message))
	case <-h.ended:
		h.follow(asker)
	case <-asker.Loop.Context().Done():
	}
	asker.Halt(runtime.ExitFailure)
	return nil
}

// follow ends a runtime as the thread has ended.
func (h *hookThread) follow(rt *runtime.Runtime) {
	if h.fatal != nil {
		panic(unpackError(rt, h.fatal))
	}
	rt.Invoke(rt.Require("process"), "exit", js.Int(cmp.Or(h.code, runtime.ExitUnsettledAwait)))
}

// An echo passes on what a hook prints.
type echo struct {
	*registry
	to *runtime.Output
}

func (e echo) Write(text []byte) (int, error) {
	kept := bytes.Clone(text)
	e.mu.Lock()
	defer e.mu.Unlock()
	e.news = append(e.news, func() { e.to.WriteNow(kept) })
	e.rt.Loop.Post(e.catchUp)
	return len(text), nil
}

// catchUp follows each request, since the loop may never turn again.
func (r *registry) catchUp() {
	r.mu.Lock()
	news := r.news
	r.news = nil
	r.mu.Unlock()
	for _, f := range news {
		f()
	}
}
