package engine

import (
	"runtime"
	"strings"
)

// installErrors takes over the making of errors, goja's own included.
func (r *Realm) installErrors() {
	r.errors.constructor = r.Intrinsic("Error")
	r.errors.stack = Property{Getter: r.NewFunction("", 0, r.getStack), Setter: r.NewFunction("", 1, setStack), Attributes: Configurable}
	for _, class := range [...]string{"Error", "TypeError", "RangeError", "ReferenceError", "SyntaxError", "EvalError", "URIError"} {
		r.makeErrorsOf(r.Intrinsic(class), 0, nil)
	}
	r.makeErrorsOf(r.Intrinsic("AggregateError"), 1, func(err *Object, c Call) {
		var list []Value
		for item := range r.Iterate(c.Argument(0)) {
			list = append(list, item)
		}
		Define(err, "errors", r.NewArray(list...), Hidden)
	})
	r.Lazy(r.Global, "SuppressedError", Hidden, r.suppressedErrorClass)

	class := r.errors.constructor
	DefineMethod(r, class, "captureStackTrace", 2, r.captureStackTrace)
	Put(class, "stackTraceLimit", Int(10))
	r.errors.prepare = r.NewFunction("ErrorPrepareStackTrace", 2, r.prepareStackTrace)
	Define(class, "prepareStackTrace", r.errors.prepare, Hidden)

	proto := r.Intrinsic("Error.prototype")
	r.errors.toString = Callable(Get(proto, "toString"))
	DefineMethod(r, proto, "toString", 0, func(c Call) Value {
		defer r.Descend()() // an error may be its own name
		return r.errors.toString(c)
	})
}

// errorState is what a realm needs to make errors and their stacks.
type errorState struct {
	constructor *Object
	stack       Property // the accessor that all errors share
	prepare     *Object  // the default Error.prepareStackTrace
	preparing   bool
	toString    Func
	callSite    *Object // the prototype of call sites
	depth       int     // of recursion in Go
	natives     int     // how many calls of functions written in Go are under way
}

// makeErrorsOf sets how a class of errors constructs. Its message is argument number message.
func (r *Realm) makeErrorsOf(class *Object, message int, finish func(err *Object, c Call)) {
	own := AsObject(Get(class, "prototype"))
	construct := func(args []Value, newTarget *Object) *Object {
		c := Call{Arguments: args}
		proto, above := own, class
		if newTarget != nil && newTarget != class {
			proto, above = PrototypeFor(newTarget, own), newTarget
		}
		err := r.newErrorObject(proto, above)
		if text := c.Argument(message); text != Undefined {
			if text = ToJSString(text); newTarget == class { // as goja constructs its own
				text = r.reworded(text.(String))
			}
			Define(err, "message", text, Hidden)
		}
		if options := AsObject(c.Argument(message + 1)); message < 2 && Has(options, "cause") {
			Define(err, "cause", Get(options, "cause"), Hidden)
		}
		if finish != nil {
			finish(err, c)
		}
		return err
	}
	replaceBehaviour(class, func(c Call) Value { return construct(c.Arguments, nil) }, construct)
}

// newErrorObject returns an error whose stack leaves out the call of a constructor, if there is one.
func (r *Realm) newErrorObject(proto, constructor *Object) *Object {
	all := new(struct {
		Object
		impl  errorObject
		stack valueProperty
		trace trace
		site  [1]stackFrame
	})
	err := r.adopt(&all.Object, &all.impl.baseObject, tabs.error, "Error", proto)
	all.stack = valueProperty{accessor: true, configurable: true, getterFunc: r.errors.stack.Getter, setterFunc: r.errors.stack.Setter}
	all.impl.values["stack"], all.impl.propNames = all.stack.asValue(), append(make([]name, 0, 4), "stack")
	// With a frame of its own, goja does not list the whole stack each time that it is thrown.
	all.site[0] = stackFrame{prg: r.machine.prg, pc: r.machine.pc}
	all.impl.stack, all.impl.stackPropAdded = all.site[:], true
	all.trace = r.capture(constructor, false)
	return Attach(err, &all.trace)
}

// NewErrorClass returns a class that is to Error as the built-in ones are.
func (r *Realm) NewErrorClass(className string) *Object {
	class := r.blankErrorClass(className, 1)
	r.makeErrorsOf(class, 0, nil)
	return class
}

func (r *Realm) blankErrorClass(className string, length int) *Object {
	class, proto := r.NewFunction(className, length, nil), r.Create(r.Intrinsic("Error.prototype"))
	SetPrototype(class, r.errors.constructor)
	Define(class, "prototype", proto, 0)
	Define(proto, "constructor", class, Hidden)
	Define(proto, "name", Str(className), Hidden)
	Define(proto, "message", Str(""), Hidden)
	return class
}

func (r *Realm) suppressedErrorClass() Value {
	class := r.blankErrorClass("SuppressedError", 3)
	r.makeErrorsOf(class, 2, func(err *Object, c Call) {
		Define(err, "error", c.Argument(0), Hidden)
		Define(err, "suppressed", c.Argument(1), Hidden)
	})
	return class
}

// maxCallDepth is about how deep V8 lets a small function recurse.
const maxCallDepth = 12000

// Overflow throws the error for a stack that is too deep.
func (r *Realm) Overflow() {
	m := r.machine
	m.maxCallStackSize += 16
	err := r.NewError("RangeError", "Maximum call stack size exceeded")
	m.maxCallStackSize -= 16
	panic(err)
}

// Descend guards a Go function that recurses as deep as a script's data is nested:
//
//	defer r.Descend()()
func (r *Realm) Descend() (leave func()) {
	if r.errors.depth >= maxCallDepth {
		r.Overflow()
	}
	r.errors.depth++
	return r.ascend
}

// overflowTrap is the getter of the base frame's name. goja ends a script whose stack is too deep
// with a panic that cannot be caught, but first lists the stack's frames. We throw from there.
func (r *Realm) overflowTrap(Call) Value {
	if m := r.machine; len(m.callStack) > m.maxCallStackSize {
		var callers [8]uintptr
		frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers[:])])
		for f, more := frames.Next(); more; f, more = frames.Next() {
			if strings.HasSuffix(f.Function, ".pushCtx") {
				r.Overflow()
			}
		}
	}
	return Str("")
}
