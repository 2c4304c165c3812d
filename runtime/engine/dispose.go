package engine

import "github.com/gonode/gonode/runtime/engine/syntax"

// resources is what a block with using declarations, or a DisposableStack, has to dispose of.
type resources struct {
	realm   *Realm
	list    []resource
	failure Value // nil until something throws
	pending Value // what dispose stopped to have awaited

	mustAwait, hasAwaited bool
}

type resource struct {
	dispose func() Value // nil for an awaited null, which only costs a tick
	async   bool
}

func (s *resources) use(v Value, async bool) {
	r := s.realm
	if IsNullish(v) {
		if async {
			s.list = append(s.list, resource{async: true})
		}
		return
	}
	if AsObject(v) == nil {
		r.Throwf("TypeError", "An object is expected with `using` declarations")
	}
	if async {
		if method := Method(r, v, SymAsyncDispose); method != nil {
			s.list = append(s.list, resource{func() Value { return r.Call(method, v) }, true})
			return
		}
	}
	method := Method(r, v, SymDispose)
	if method == nil {
		r.Throwf("TypeError", "Symbol(Symbol.dispose) is not a function")
	}
	dispose := func() Value { return r.Call(method, v) }
	if async {
		s.list = append(s.list, resource{func() Value { return r.Async(func(d *Deferred) { dispose(); d.Resolve(Undefined) }) }, true})
	} else {
		s.list = append(s.list, resource{dispose: dispose})
	}
}

func (s *resources) fail(err Value) {
	if r := s.realm; s.failure != nil {
		err = r.Construct(r.Intrinsic("SuppressedError"), err, s.failure, Str("An error was suppressed during disposal"))
	}
	s.failure = err
}

// dispose works through the list from its end. It reports whether it stopped to have s.pending
// awaited. Otherwise it is done, and throws any failure.
func (s *resources) dispose() bool {
	for {
		last := len(s.list) - 1
		if s.mustAwait && !s.hasAwaited && (last < 0 || !s.list[last].async) {
			s.mustAwait, s.pending = false, Undefined
			return true
		}
		if last < 0 {
			break
		}
		next := s.list[last]
		if s.list = s.list[:last]; next.dispose == nil {
			s.mustAwait = true
		} else if thrown := s.realm.Try(func() { s.pending = next.dispose() }); thrown != nil {
			s.fail(thrown.Value())
		} else if next.async {
			s.hasAwaited = true
			return true
		}
	}
	if s.failure != nil {
		panic(s.failure)
	}
	return false
}

// disposeAll does the awaiting that dispose asks for. failure is nil if nothing threw.
func (s *resources) disposeAll(done func(failure Value)) {
	waiting := false
	if thrown := s.realm.Try(func() { waiting = s.dispose() }); thrown != nil {
		done(thrown.Value())
	} else if !waiting {
		done(nil)
	} else {
		s.realm.Await(s.pending, func(Value) { s.disposeAll(done) }, func(reason Value) {
			s.fail(reason)
			s.disposeAll(done)
		})
	}
}

func (r *Realm) newResourceList() *Object { return Attach(r.Create(nil), &resources{realm: r}) }

// usingHook returns how to read one of the hooks behind using declarations, or nil.
func (r *Realm) usingHook(hook string) func() Value {
	var call func(s *resources, c Call) Value
	switch hook {
	case syntax.HookResources:
		return func() Value { return r.newResourceList() }
	case syntax.HookUse:
		call = func(s *resources, c Call) Value { s.use(c.Argument(1), c.Argument(2) == True); return c.Argument(1) }
	case syntax.HookFail:
		call = func(s *resources, c Call) Value { s.fail(c.Argument(1)); return Undefined }
	case syntax.HookDispose:
		call = func(s *resources, _ Call) Value { return Bool(s.dispose()) }
	case syntax.HookPending:
		call = func(s *resources, _ Call) Value { return s.pending }
	default:
		return nil
	}
	function := r.NewFunction("", 0, func(c Call) Value { return call(State[*resources](c.Argument(0)), c) })
	return func() Value { return function }
}

func (r *Realm) installDisposal() {
	symbol := r.Intrinsic("Symbol")
	Define(symbol, "dispose", SymDispose, 0)
	Define(symbol, "asyncDispose", SymAsyncDispose, 0)
	DefineMethod(r, r.Intrinsic("Iterator.prototype"), SymDispose, 0, func(c Call) Value {
		if method := Method(r, c.This, "return"); method != nil {
			r.Call(method, c.This)
		}
		return Undefined
	})
	r.Lazy(r.Global, "DisposableStack", Hidden, func() Value { return r.disposableStackClass("DisposableStack", false) })
	r.Lazy(r.Global, "AsyncDisposableStack", Hidden, func() Value { return r.disposableStackClass("AsyncDisposableStack", true) })
}

type disposableStack struct {
	resources
	async, disposed bool
}

func (r *Realm) disposableStackClass(className string, async bool) *Object {
	create := func(proto *Object, list []resource) *Object {
		return Attach(r.Create(proto), &disposableStack{resources: resources{realm: r, list: list}, async: async})
	}
	class, proto := r.NewBuiltinClass(className, 0, func(_ Call, proto func() *Object) *Object { return create(proto(), nil) })
	receiver := func(c Call, key string) *disposableStack {
		s := State[*disposableStack](c.This)
		if s == nil || s.async != async {
			r.Incompatible(c.This, className+".prototype."+key)
		}
		return s
	}
	whileOpen := func(key string, length int, call func(s *disposableStack, c Call) Value) {
		DefineMethod(r, proto, key, length, func(c Call) Value {
			s := receiver(c, key)
			if s.disposed {
				r.Throwf("ReferenceError", "Cannot call %s.prototype.%s on an already-disposed DisposableStack", className, key)
			}
			return call(s, c)
		})
	}
	later := func(s *disposableStack, callback *Object, args ...Value) {
		s.list = append(s.list, resource{func() Value { return r.Call(callback, Undefined, args...) }, async})
	}
	whileOpen("use", 1, func(s *disposableStack, c Call) Value { s.use(c.Argument(0), async); return c.Argument(0) })
	whileOpen("adopt", 2, func(s *disposableStack, c Call) Value {
		later(s, r.MustBeFunction(c.Argument(1)), c.Argument(0))
		return c.Argument(0)
	})
	whileOpen("defer", 1, func(s *disposableStack, c Call) Value { later(s, r.MustBeFunction(c.Argument(0))); return Undefined })
	whileOpen("move", 0, func(s *disposableStack, _ Call) Value {
		moved := create(proto, s.list)
		s.list, s.disposed = nil, true
		return moved
	})
	DefineGetter(r, proto, "disposed", func(c Call) Value { return Bool(receiver(c, "disposed").disposed) })

	// take hands the resources over to the first call that disposes of them.
	take := func(c Call, key string) *resources {
		s := receiver(c, key)
		taken := &resources{realm: r, list: s.list}
		s.list, s.disposed = nil, true
		return taken
	}
	if !async {
		Define(proto, SymDispose, DefineMethod(r, proto, "dispose", 0, func(c Call) Value { take(c, "dispose").dispose(); return Undefined }), Hidden)
		return class
	}
	Define(proto, SymAsyncDispose, DefineMethod(r, proto, "disposeAsync", 0, func(c Call) Value {
		return r.Async(func(d *Deferred) { take(c, "disposeAsync").disposeAll(d.finish) })
	}), Hidden)
	return class
}

// finish fulfils the promise with undefined if failure is nil, and otherwise rejects it.
func (d *Deferred) finish(failure Value) {
	if failure == nil {
		d.Resolve(Undefined)
	} else {
		d.Reject(failure)
	}
}
