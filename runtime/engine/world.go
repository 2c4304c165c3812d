package engine

import (
	"errors"
	"sync/atomic"

	"github.com/dop251/goja"
)

// A World is another global scope in a realm: a global object, and the let, const and class
// declarations of its scripts. It shares the realm's built-ins.
type World struct {
	// NoEval makes eval and the Function constructors throw.
	NoEval bool

	realm  *Realm
	global *Object
	scope  stash
}

// NewWorld returns a world with the given global object.
func (r *Realm) NewWorld(global *Object) *World { return &World{realm: r, global: global} }

// NewGlobalObject returns an object with the standard's globals, less globalThis.
func (r *Realm) NewGlobalObject() *Object {
	global := r.NewLazyObject(r.NewObject())
	for _, key := range r.standardGlobals {
		switch key {
		case "globalThis":
		case "undefined", "NaN", "Infinity":
			Define(global, string(key), Get(r.Global, string(key)), 0)
		default:
			r.Lazy(global, string(key), Hidden, func() Value { return r.Intrinsic(string(key)) })
		}
	}
	return global
}

// confine wraps an instruction that uses goja's global object, so that it uses the world's.
// declares says that it also uses goja's global scope, and not just the chain of scopes.
func (w *World) confine(in instruction, declares bool) instruction {
	r := w.realm
	return step(func(m *machine) {
		defer r.setGlobal(r.setGlobal(w.global))
		if declares {
			swap := func() { w.scope, *r.globalScope = *r.globalScope, w.scope }
			swap()
			defer swap()
		}
		in.exec(m)
	})
}

func (r *Realm) setGlobal(global *Object) (previous *Object) {
	previous, *r.currentGlobal = *r.currentGlobal, global
	return previous
}

// Outside must surround whatever a world's global object does that may run a script.
//
//	defer w.Outside()()
func (w *World) Outside() (back func()) {
	inner := w.realm.setGlobal(w.realm.Global)
	return func() { w.realm.setGlobal(inner) }
}

// outermost returns the scope that a unit's code begins in.
func (r *Realm) outermost(u *unit) *stash {
	scope := r.globalScope
	if w := u.source.World; w != nil {
		scope = &w.scope
	}
	for _, o := range u.source.Scopes {
		scope = &stash{obj: o, outer: scope}
	}
	return scope
}

// A stop is the interrupt of one call of Stoppable.
type stop struct{ over bool }

// Stoppable runs f, and reports whether it was stopped. It gives f a function that stops it from any
// goroutine, without running its catch or finally blocks.
func (r *Realm) Stoppable(f func(stop func())) (stopped bool) {
	m, token := r.machine, &stop{}
	defer func() {
		m.interruptLock.Lock()
		defer m.interruptLock.Unlock()
		if token.over = true; m.interruptVal == token {
			m.interruptVal = nil
			atomic.StoreUint32(&m.interrupted, 0)
		}
	}()
	defer func() {
		thrown := recover()
		if err, ok := thrown.(error); ok {
			interrupt, is := errors.AsType[*goja.InterruptedError](err)
			stopped = is && interrupt.Value() == token
		}
		if thrown != nil && !stopped {
			panic(thrown)
		}
	}()
	if thrown := r.Try(func() {
		f(func() {
			m.interruptLock.Lock()
			defer m.interruptLock.Unlock()
			if !token.over && atomic.CompareAndSwapUint32(&m.interrupted, 0, 1) { // never in place of the host's own
				m.interruptVal = token
			}
		})
	}); thrown != nil {
		panic(thrown)
	}
	return false
}
