package engine

// Go ends the whole process when its stack overflows, when memory runs out and when a panic is not
// recovered. This file turns each into an error that a script can catch.

import (
	"fmt"
	"runtime"
	"strings"
	"syscall"

	"github.com/dop251/goja"
)

// contained returns call, with each of Go's run-time panics in it turned into an error. It also counts
// how deep such calls go, since goja does not see one Go function call another.
func (r *Realm) contained(call Func) Func {
	return func(c Call) Value {
		returned := false
		r.enterNative()
		defer r.contain(&returned)
		result := call(c)
		returned = true
		return result
	}
}

// enterNative must be followed by a deferred contain.
func (r *Realm) enterNative() {
	if r.errors.natives >= maxCallDepth {
		r.Overflow()
	}
	r.errors.natives++
}

// contain must be deferred itself, as recover asks.
func (r *Realm) contain(returned *bool) {
	if r.errors.natives--; *returned || r.errors.depth > 64 || r.errors.natives > 64 { // Go takes quadratic time to panic again at each level of a recursion
		return
	}
	switch thrown := recover().(type) {
	case nil: // the goroutine is exiting
	case runtime.Error:
		panic(r.faultError(thrown))
	default:
		panic(thrown)
	}
}

// faultError is called while the panic's frames are still on Go's stack.
func (r *Realm) faultError(fault runtime.Error) *Object {
	if strings.Contains(fault.Error(), "makeslice") || strings.Contains(fault.Error(), "growslice") {
		return r.NewError("RangeError", "Invalid array length")
	}
	var callers [32]uintptr
	frames, place := runtime.CallersFrames(callers[:runtime.Callers(3, callers[:])]), ""
	// The first frame is often a helper, so the two beneath it are named too.
	for f, more := frames.Next(); more && strings.Count(place, "(in ") < 3; f, more = frames.Next() {
		if !strings.HasPrefix(f.Function, "runtime.") && !strings.HasPrefix(f.Function, "internal/") {
			place += fmt.Sprintf(" (in %s, line %d)", f.Function[strings.LastIndexByte(f.Function, '/')+1:], f.Line)
		}
	}
	err := r.NewError("Error", "Internal fault: "+strings.TrimPrefix(fault.Error(), "runtime error: ")+place)
	Put(err, "code", Str("ERR_INTERNAL_ASSERTION"))
	return err
}

// CanAllocate reports whether the system would give the process this many more bytes. Go cannot
// survive being refused, so a large request is tried on the kernel first.
func CanAllocate(size int) bool {
	if size < 64<<20 {
		return size >= 0
	}
	const slack = 128 << 20 // Go reserves whole arenas
	trial, err := syscall.Mmap(-1, 0, size+slack, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	return err == nil && syscall.Munmap(trial) == nil
}

// Allocate returns zeroed memory of a size that a script chose, or throws a RangeError.
func (r *Realm) Allocate(size int) []byte {
	r.checkAllocation(size)
	return make([]byte, size)
}

func (r *Realm) checkAllocation(size int) {
	if !CanAllocate(size) {
		r.Throwf("RangeError", "Array buffer allocation failed")
	}
}

// claimedLength returns an object's length if reading that runs no script, and otherwise 0.
func claimedLength(v Value) int {
	if o := AsObject(v); o == nil {
		return 0
	} else if arrayOf(o) != nil {
		return Length(o)
	} else if length := dataProperty(o, "length"); length != nil && IsNumber(length) {
		return ToLength(length)
	}
	return 0
}

// checkListLength refuses an array-like object for which goja would allocate more than there is.
func (r *Realm) checkListLength(v Value) {
	if claimedLength(v) > MaxListLength {
		r.Throwf("RangeError", "Invalid array length")
	}
}

// guardFunction contains one of goja's own functions, which can be made to call itself:
//
//	o.toString = String.prototype.trim
func (r *Realm) guardFunction(function *Object) {
	f := (*nativeFuncObject)(implOf(function).data)
	f.f = r.contained(f.f)
}

// guardConstructor is guardFunction for what a function does with new.
func (r *Realm) guardConstructor(function *Object) {
	f := (*nativeFuncObject)(implOf(function).data)
	if construct := f.construct; construct != nil {
		f.construct = func(args []Value, newTarget *Object) *Object {
			defer r.Descend()()
			return construct(args, newTarget)
		}
	}
}

// guardMethods guards each method of one of goja's objects, as it comes to be made.
func (r *Realm) guardMethods(o *Object) {
	guarded := func(key name, stored Value) Value {
		if method := AsObject(propertyOf(stored).Value); method != nil && implOf(method).tab.gojas() == tabs.function && key != "constructor" {
			r.guardFunction(method)
		}
		return stored
	}
	for key, stored := range baseOf(o).values {
		guarded(key, stored)
	}
	if t := templatedOf(o); t != nil {
		creators := r.ownTemplate(t).props
		for key, create := range creators {
			creators[key] = func(vm *goja.Runtime) Value { return guarded(key, create(vm)) }
		}
	}
}

func (r *Realm) guardCalls() {
	guard := func(o *Object, method string, list int) {
		override(o, method, func(c Call, original Func) Value {
			r.checkArguments(c.Argument(list))
			return original(c)
		})
	}
	for _, class := range [...]string{"Object", "Function", "Array", "String"} {
		r.guardMethods(r.Intrinsic(class + ".prototype"))
	}
	r.mendGlobal("Reflect", func(reflect *Object) {
		guard(reflect, "apply", 2)
		guard(reflect, "construct", 1)
		defer r.guardMethods(reflect)
		override(reflect, "construct", func(c Call, construct Func) Value { return r.linked(AsObject(construct(c))) })
		override(reflect, "defineProperty", defineCounted)
		override(reflect, "setPrototypeOf", r.setPrototypeOf)
	})
}
