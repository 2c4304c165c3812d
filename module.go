package gonode

import (
	"context"
	"errors"

	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

// An Export is one function of a Go module.
type Export struct {
	name     string
	blocking bool
	call     func(context.Context, Args) (Value, error)
}

// Module returns a module that scripts can require or import by its name.
func Module(name string, exports ...Export) Modules {
	return Modules{{Name: name, Load: func(rt *runtime.Runtime) js.Value {
		object := rt.NewExports()
		for _, export := range exports {
			object.Method(export.name, 0, func(c js.Call) js.Value {
				if export.blocking {
					return rt.Async(func(result *js.Deferred) { export.start(rt, argsOf(rt, c), result) })
				}
				v, err := export.call(context.WithValue(rt.Loop.Context(), onLoop{}, rt), argsOf(rt, c))
				return outcome(rt, v, err)
			})
		}
		return object.Object
	}}}
}

// onLoop is the key of the runtime, in the context of a function that holds up its loop.
type onLoop struct{}

// Func exports a function that returns its result at once, or throws its error. It runs on the event
// loop, so it should be quick. Its context ends when the script does.
func Func[Result any](name string, f func(context.Context, Args) (Result, error)) Export {
	return Export{name: name, call: func(ctx context.Context, args Args) (Value, error) {
		result, err := f(ctx, args)
		if err != nil {
			return Value{}, err
		}
		return fromGo(result)
	}}
}

// Blocking is Func for a function that runs on the thread pool, and so returns a promise.
func Blocking[Result any](name string, f func(context.Context, Args) (Result, error)) Export {
	export := Func(name, f)
	export.blocking = true
	return export
}

func (e Export) start(rt *runtime.Runtime, args Args, result *js.Deferred) {
	var v Value
	var err error
	rt.Work(e.name, func() { v, err = e.call(rt.Loop.Context(), args) }, func() {
		result.Attempt(func() { result.Resolve(outcome(rt, v, err)) })
	})
}

func argsOf(rt *runtime.Runtime, c js.Call) (args Args) {
	for _, arg := range js.Rest(c, 0) {
		args = append(args, fromScript(rt, arg))
	}
	return args
}

// outcome returns a Go function's result, or throws its error. An *Error keeps its name and code.
func outcome(rt *runtime.Runtime, v Value, err error) js.Value {
	if err == nil {
		return v.in(rt)
	}
	e, ok := errors.AsType[*Error](err)
	if !ok {
		e = &Error{Message: err.Error()}
	}
	thrown := rt.NewError("Error", e.Message)
	if e.Name != "" {
		js.Define(thrown, "name", js.Str(e.Name), js.Hidden)
	}
	if e.Code != "" {
		js.Put(thrown, "code", js.Str(e.Code))
	}
	panic(thrown)
}
