package gonode

import (
	"cmp"
	"context"
	"errors"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/loader"
	"github.com/gonode/gonode/runtime/loader/resolve"
)

// A Function is one of a script's. Holding it does not keep the script running.
type Function struct {
	rt *runtime.Runtime
	fn js.Value
}

// Call calls the function on its script's loop, and waits for its result, or for that of its promise.
// It is safe from any goroutine. If ctx ends first, Call returns and the function carries on.
func (f *Function) Call(ctx context.Context, args ...any) (Value, error) {
	return call(ctx, f.rt, args, func(args []js.Value) js.Value { return f.rt.Call(f.fn, js.Undefined, args...) })
}

func call(ctx context.Context, rt *runtime.Runtime, args []any, invoke func([]js.Value) js.Value) (Value, error) {
	if ctx.Value(onLoop{}) == rt {
		return Value{}, errors.New("a Func holds up the loop, so it cannot wait for its own script: use Blocking")
	}
	copies := make([]Value, len(args))
	for i, arg := range args {
		var err error
		if copies[i], err = fromGo(arg); err != nil {
			return Value{}, err
		}
	}
	var result Value
	answer := make(chan error, 1)
	fail := func(thrown js.Value) { answer <- errorOf(rt, thrown) }
	rt.Loop.Post(func() {
		rt.Callback("call from Go", runtime.Cause{}, func() {
			rt.Await(rt.Async(func(d *js.Deferred) {
				values := make([]js.Value, len(copies))
				for i, v := range copies {
					values[i] = v.in(rt)
				}
				d.Resolve(invoke(values))
			}), func(v js.Value) {
				if ex := rt.Try(func() { result = fromScript(rt, v) }); ex != nil {
					fail(ex.Value())
				} else {
					answer <- nil
				}
			}, fail)
		})
	})
	select {
	case err := <-answer:
		return result, err
	case <-ctx.Done():
		return Value{}, context.Cause(ctx)
	case <-rt.Loop.Context().Done():
		if len(answer) > 0 { // it answered, and then ended
			err := <-answer
			return result, err
		}
		return Value{}, ErrEnded
	}
}

// A Program is a module that has been loaded, and waits for calls. It is safe from any goroutine.
type Program struct {
	rt      *runtime.Runtime
	exports *js.Object
	stop    context.CancelCauseFunc
	ended   chan struct{}
	err     error
}

// Start loads a module of any kind, top-level await included. It then runs until Close is called, ctx
// ends, or it fails or exits.
func (c Config) Start(ctx context.Context, path string) (*Program, error) {
	r, err := c.newRun(path)
	if err != nil {
		return nil, err
	}
	p, loaded := &Program{rt: r.Runtime, ended: make(chan struct{})}, make(chan struct{})
	ctx, p.stop = context.WithCancelCause(ctx)
	go func() {
		defer close(p.ended)
		p.err = r.run(ctx, func(l *loader.Loader) { p.load(l, loaded) })
		p.stop(ErrEnded)
	}()
	select {
	case <-loaded:
		return p, nil
	case <-p.ended:
		return nil, cmp.Or(p.err, ErrEnded)
	}
}

func (p *Program) load(l *loader.Loader, loaded chan<- struct{}) {
	rt, namespace := p.rt, p.rt.NewPromise()
	l.Import(js.ImportCall{Request: js.Request{Specifier: resolve.FileURL(rt.Args[0])}, Result: namespace})
	rt.Await(namespace.Promise, func(exports js.Value) {
		p.exports = js.AsObject(exports)
		new(loop.Request).Begin(rt.Loop, "calls from Go")
		close(loaded)
	}, func(thrown js.Value) { rt.Uncaught(thrown, true) })
}

// Call is Function.Call for one that the module exports.
func (p *Program) Call(ctx context.Context, name string, args ...any) (Value, error) {
	return call(ctx, p.rt, args, func(args []js.Value) js.Value {
		holder := p.exports
		if !js.Has(holder, name) {
			holder = js.AsObject(js.Get(holder, "default")) // CommonJS, whose names cannot all be seen from outside
		}
		if !js.IsFunction(js.Get(holder, name)) {
			p.rt.Throwf("TypeError", "The module exports no function named %q", name)
		}
		return p.rt.Invoke(holder, name, args...)
	})
}

// Close stops the program and frees all that it held. It returns an error, as RunFile would, only if
// the program had already failed.
func (p *Program) Close() error {
	p.stop(ErrEnded)
	<-p.ended
	if errors.Is(p.err, ErrEnded) {
		return nil
	}
	return p.err
}
