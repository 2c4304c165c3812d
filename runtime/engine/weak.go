package engine

import (
	"runtime"
	"weak"
)

// A weakValue points at an object or at a symbol, without keeping it alive.
type weakValue struct {
	object weak.Pointer[Object]
	symbol weak.Pointer[Symbol]
}

// weaken throws for a value that never dies.
func (r *Realm) weaken(v Value, problem string) weakValue {
	if o := AsObject(v); o != nil {
		return weakValue{object: weak.Make(o)}
	}
	symbol, ok := v.(*Symbol)
	if !ok || r.Call(r.Intrinsic("Symbol.keyFor"), Undefined, v) != Undefined {
		r.Throwf("TypeError", problem, Describe(v))
	}
	return weakValue{symbol: weak.Make(symbol)}
}

// keep holds a value until the promise jobs have run, as the standard asks of a WeakRef's target.
func (r *Realm) keep(v Value) Value {
	if r.jobs.kept == nil {
		r.jobs.kept = map[Value]struct{}{}
	}
	r.jobs.kept[v] = struct{}{}
	if r.PendingJobs() == 0 {
		r.Enqueue(func() {}) // so that the host comes to run them
	}
	return v
}

func (r *Realm) weakRefClass() Value {
	class, proto := r.NewBuiltinClass("WeakRef", 1, func(c Call, proto func() *Object) *Object {
		target := r.weaken(c.Argument(0), "Invalid WeakRef constructor: invalid target: %s")
		r.keep(c.Argument(0))
		return Attach(r.Create(proto()), &target)
	})
	DefineMethod(r, proto, "deref", 0, func(c Call) Value {
		target := Receiver[weakValue](r, c.This, "WeakRef.prototype.deref")
		if o := target.object.Value(); o != nil {
			return r.keep(o)
		} else if symbol := target.symbol.Value(); symbol != nil {
			return r.keep(symbol)
		}
		return Undefined
	})
	return class
}

type finalizationRegistry struct {
	realm    *Realm
	callback *Object
	cells    map[weakValue]map[*registration]bool // by token; the zero token is none
}

type registration struct {
	registry *finalizationRegistry
	held     Value
	token    weakValue
	cleanup  runtime.Cleanup
}

// finalize runs on the collector's goroutine. Its pointer is weak because Go keeps a cleanup's
// argument alive, and through it would keep the whole realm.
func finalize(pointer weak.Pointer[registration]) {
	cell := pointer.Value()
	if cell == nil || cell.registry.realm.Later == nil {
		return
	}
	f := cell.registry
	f.realm.Later("FinalizationRegistry", func() {
		if same := f.cells[cell.token]; same[cell] {
			if delete(same, cell); len(same) == 0 {
				delete(f.cells, cell.token)
			}
			f.realm.Call(f.callback, Undefined, cell.held)
		}
	})
}

func (r *Realm) finalizationRegistryClass() Value {
	const badToken = "Invalid unregisterToken ('%s')"
	class, proto := r.NewBuiltinClass("FinalizationRegistry", 1, func(c Call, proto func() *Object) *Object {
		if !IsFunction(c.Argument(0)) {
			r.Throwf("TypeError", "FinalizationRegistry: cleanup must be callable")
		}
		return Attach(r.Create(proto()), &finalizationRegistry{r, AsObject(c.Argument(0)), map[weakValue]map[*registration]bool{}})
	})
	DefineMethod(r, proto, "register", 2, func(c Call) Value {
		f := Receiver[finalizationRegistry](r, c.This, "FinalizationRegistry.prototype.register")
		target, cell := c.Argument(0), &registration{registry: f, held: c.Argument(1)}
		if r.weaken(target, "FinalizationRegistry.prototype.register: invalid target: %s"); target.SameAs(cell.held) {
			r.Throwf("TypeError", "FinalizationRegistry.prototype.register: target and holdings must not be same")
		}
		if token := c.Argument(2); token != Undefined {
			cell.token = r.weaken(token, badToken)
		}
		if o := AsObject(target); o != nil {
			cell.cleanup = runtime.AddCleanup(o, finalize, weak.Make(cell))
		} else {
			cell.cleanup = runtime.AddCleanup(target.(*Symbol), finalize, weak.Make(cell))
		}
		if f.cells[cell.token] == nil {
			f.cells[cell.token] = map[*registration]bool{}
		}
		f.cells[cell.token][cell] = true
		return Undefined
	})
	DefineMethod(r, proto, "unregister", 1, func(c Call) Value {
		f := Receiver[finalizationRegistry](r, c.This, "FinalizationRegistry.prototype.unregister")
		token := r.weaken(c.Argument(0), badToken)
		cells := f.cells[token]
		for cell := range cells {
			cell.cleanup.Stop()
		}
		delete(f.cells, token)
		return Bool(len(cells) > 0)
	})
	return class
}
