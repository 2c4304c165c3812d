// Package engine makes goja behave like V8, and is the vocabulary in which the rest of gonode
// handles JavaScript values. It knows nothing of Node. Import it as js.
//
// A JavaScript exception is a Go panic with the thrown value, as in goja. Any function here that can
// run JavaScript can throw, and Realm.Try catches.
package engine

import (
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

// A Realm is one JavaScript world: a global object, its built-ins and a queue of promise jobs. One
// goroutine owns it.
type Realm struct {
	runtime goja.Runtime // see realmOf

	// VM is the goja runtime, for what this package has no word for.
	VM *goja.Runtime
	// Global is globalThis.
	Global *Object
	// ObjectPrototype is the original Object.prototype.
	ObjectPrototype *Object
	// StackHeader, if set, may give the text that stands above the frames of an error's stack, in
	// place of "name: message".
	StackHeader func(err *Object) (header string, ok bool)
	// NoEval refuses eval and the Function constructors, outside any World.
	NoEval bool
	// Import serves import() expressions.
	Import func(ImportCall)
	// LoadSourceMap, if set, makes stacks follow source maps. It is given a source's name and the
	// target of its sourceMappingURL comment, and returns the map's URL and contents.
	LoadSourceMap func(source, reference string) (url string, data []byte)
	// LocaleMethod, if set, may give a method that knows locales, by a name like "Number.toLocaleString".
	LocaleMethod func(method string) Func
	// Later, if set, has a task run on the realm's goroutine, as a callback of its own. It must be
	// safe from any goroutine, also after the realm has ended.
	Later func(kind string, task func())

	searches *[256]*search
	memos    memos
	shapes   shapes
	epoch    uint64 // see site

	functionPrototype, arrayPrototype *Object
	stringPrototype                   *Object
	uint8Array, arrayBufferPrototype  *Object

	standardGlobals []name
	typedLength     *Object // the getter of a typed array's length
	intrinsics      map[string]*Object
	templates       map[*objectTemplate]bool // those that are this realm's own
	hostFrames      map[string]Value
	locals          map[any]any
	recentLocals    [64]any
	jobs            jobs

	machine         *machine
	globalScope     *stash   // the let, const and class declarations of scripts
	currentGlobal   **Object // goja's, which is a World's during some instructions
	opcodes         opcodes
	operators       [opShiftLeft - opIncrement + 1]instruction
	argumentSymbols unsafe.Pointer // which all lean arguments objects share
	arrays          arrays
	errors          errorState
	ascend          func()
	regExps         *regExps

	promises         *promises
	settled          *promiseObject // see awaiting
	generatorMethods [3]Func
	coroutine        *coroutine  // that is running
	boxes            *[16]uint64 // see integer
	boxesLeft        int
	growing          []byte // see joined
	moduleClock      int
}

// New returns a realm with the standard built-ins.
func New() *Realm {
	tablesMade.Do(makeTables)
	r := &Realm{
		epoch: 1, memos: memos{all: make([]memo, firstMemos)},
		intrinsics: map[string]*Object{}, templates: map[*objectTemplate]bool{}, locals: map[any]any{}, hostFrames: map[string]Value{},
	}
	vm := &r.runtime
	initRuntime(vm)
	r.VM, r.Global, r.ObjectPrototype = vm, vm.GlobalObject(), vm.NewObject().Prototype()
	r.arrayPrototype, r.stringPrototype = vm.NewArray().Prototype(), r.Intrinsic("String.prototype")
	r.functionPrototype = vm.Get("isNaN").(*Object).Prototype()
	r.jobs.queue = field[[]func()](vm, "jobQueue")
	r.machine = machineOf(vm)
	r.machine.maxCallStackSize, r.globalScope = maxCallDepth, r.machine.stash
	r.currentGlobal = field[*Object](vm, "globalObject")
	r.ascend = func() { r.errors.depth-- }
	r.installErrors()
	r.installEval()
	r.installDisposal()
	r.installRegExp()
	r.installBuiltins()
	r.learnGenerators()
	r.standardGlobals = slices.Clone(baseOf(r.Global).propNames)
	return r
}

// Local returns the realm's one value of type T, and whether this call made it.
func Local[T any](r *Realm) (value *T, fresh bool) {
	key := any((*T)(nil))
	recent := &r.recentLocals[*(*uintptr)(unsafe.Pointer(&key))>>6%uintptr(len(r.recentLocals))] // by the address of the type
	if known, ok := (*recent).(*T); ok {
		return known, false
	}
	value, known := r.locals[key].(*T)
	if !known {
		value = new(T)
		r.locals[key] = value
	}
	*recent = value
	return value, !known
}

// IsStandard reports whether a global's name is one of the language's own.
func (r *Realm) IsStandard(global string) bool {
	return slices.Contains(r.standardGlobals, name(global))
}

// Intrinsic returns a built-in by its path, such as "Map" or "Promise.prototype.then", or nil. The
// first name is immune to scripts that replace globals. The rest are read once, at the first call.
func (r *Realm) Intrinsic(path string) *Object {
	o, ok := r.intrinsics[path]
	if ok {
		return o
	}
	if dot := strings.LastIndexByte(path, '.'); dot >= 0 {
		o = AsObject(Get(r.Intrinsic(path[:dot]), path[dot+1:]))
	} else if create := templatedOf(r.Global).tmpl.props[unistring.String(path)]; create != nil {
		o = AsObject(propertyOf(create(r.VM)).Value)
	}
	r.intrinsics[path] = o
	return o
}

// Enter runs f beneath a native frame that was itself called from JavaScript. All JavaScript must
// run there: without it, goja would run promise jobs whenever a script returned, and a stack
// overflow could not be caught. The error is an
// exception that escaped f, or an interrupt.
func (r *Realm) Enter(f func()) error {
	caller, err := r.VM.RunScript("", "f => { f() }")
	if err != nil {
		return err
	}
	call, _ := goja.AssertFunction(caller)
	base := r.NewFunction("", 0, func(Call) Value {
		f()
		return Undefined
	})
	DefineGetter(r, base, "name", r.overflowTrap)
	_, err = call(Undefined, base)
	return err
}

// InFrame runs f beneath a frame that stacks show as a place in the named file, and that is never
// taken for where an error was thrown.
func (r *Realm) InFrame(file string, f func()) {
	caller := r.hostFrames[file]
	if caller == nil {
		script := r.Compile(Source{Name: file, Text: "f => { f() }"})
		caller, script.unit.host = r.Run(script), true
		r.hostFrames[file] = caller
	}
	r.Call(caller, Undefined, r.NewFunction("", 0, func(Call) Value {
		f()
		return Undefined
	}))
}

// Try runs f, and returns what it threw, or nil. One of Go's run-time panics counts as an error
// thrown. Interrupts and other panics pass through.
func (r *Realm) Try(f func()) *Exception {
	return r.VM.Try(func() {
		returned := false
		r.enterNative()
		defer r.contain(&returned)
		f()
		returned = true
	})
}

// NewError returns an error of a built-in class, such as "RangeError". Throw it with panic.
func (r *Realm) NewError(class, message string) *Object {
	return r.Construct(r.Intrinsic(class), Str(message))
}

// Throwf throws an error of a built-in class.
func (r *Realm) Throwf(class, format string, args ...any) {
	panic(r.NewError(class, fmt.Sprintf(format, args...)))
}
