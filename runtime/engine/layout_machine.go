package engine

// This file mirrors goja's interpreter: its registers, its compiled programs and its promises.
// layout_test.go fails if an upgrade of goja moves any of them.

import (
	"sync"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"
)

// machine is goja's vm. A script's frame has its function at sb-1 and its receiver at sb; a
// native frame, whose prg is nil, has its receiver at sb-2.
type machine struct {
	r            *goja.Runtime
	prg          *program
	pc           int
	stack        []Value
	sp, sb, args int

	stash     *stash
	privEnv   unsafe.Pointer
	callStack []callContext
	iterStack []iterStackItem
	refStack  []iface
	tryStack  []struct{}
	newTarget Value
	result    Value

	maxCallStackSize int
	stashAllocs      int
	interrupted      uint32
	interruptVal     any
	interruptLock    sync.Mutex
	curAsyncRunner   unsafe.Pointer
	profTracker      unsafe.Pointer
}

type iterStackItem struct {
	val         Value
	f           nextKey
	iter, aiter unsafe.Pointer
}

type generator struct {
	ctx struct {
		callContext
		stack                         []Value
		tryStack, iterStack, refStack []struct{}
	}
	vm                                     *machine
	returning                              Value
	tryStackLen, iterStackLen, refStackLen uint32
}

type genEnterNextCtx struct{ callStackLen, tryStackLen int }

type asyncRunner struct {
	gen        generator
	promiseCap *promiseCapability
	f          *Object
	vmCall     func()
}

type taggedTemplateArray struct {
	arrayObject unsafe.Pointer
	idPtr       *[]Value
}

type promiseCapability struct{ promise, resolveObj, rejectObj *Object }

type iteratorNextFunction struct {
	nativeFuncObject
	getNextResult func(iterator *Object) func(Value) (Value, bool)
}

// returnsToGo is the pc of a context beneath a function that Go code called.
const returnsToGo = -2

type callContext struct {
	prg       *program
	stash     *stash
	privEnv   unsafe.Pointer
	newTarget Value
	result    Value
	pc, sb    int
	args      int
}

// A stash holds the variables of a scope that closures or eval can see.
type stash struct {
	values    []Value
	extraArgs []Value
	names     map[name]uint32
	obj       *Object
	outer     *stash
	funcType  uint8
}

// varFlag marks the entries of stash.names that are not lexical.
const varFlag = 1 << 30

// An instruction is one step of a program. goja's interface for it also has a single method of
// this shape, so its instructions and ours can stand side by side in one program.
type instruction interface{ exec(m *machine) }

func partsOf(in instruction) iface { return *(*iface)(unsafe.Pointer(&in)) }

// operand returns what one of goja's instructions carries.
func operand[T any](in instruction) *T { return (*T)(partsOf(in).data) }

type program struct {
	code     []instruction
	funcName name
	src      *file.File
	srcMap   []srcMapItem
}

type srcMapItem struct{ pc, srcPos int }

func programOf(p *goja.Program) *program { return (*program)(unsafe.Pointer(p)) }

// The operands of instructions.
type (
	newFunc struct {
		prg    *program
		name   name
		source string
		length int
		strict bool
	}
	newClass struct {
		ctor       *program
		name       name
		source     string
		initFields *program
	}
	enterFuncStashless struct{ stackSize, args uint32 }
	resolveMixed       struct {
		name name
		idx  uint32
	}
	newStaticFieldInit struct{ initFields *program }
)

// A suspension is why a generator's code stopped: goja's resultType.
type suspension uint8

const (
	finished suspension = iota
	yielded
	yieldedForResult
	delegated
	delegatedForResult
	awaited
)

// suspensions holds a marker for each, of the kind that goja leaves on top of the stack.
var suspensions = [...]suspension{finished, yielded, yieldedForResult}

// suspendedIn returns where a generator is, or last was, suspended.
func suspendedIn(generator *Object) *callContext { return (*callContext)(pastBase(implOf(generator))) }

type stackFrame struct {
	prg      *program
	funcName name
	pc       int
}

func framesOf(stack []goja.StackFrame) []stackFrame { return *(*[]stackFrame)(unsafe.Pointer(&stack)) }

type errorObject struct {
	baseObject
	stack          []stackFrame
	stackPropAdded bool
}

type templatedFuncObject struct {
	templatedObject
	f         Func
	construct func(args []Value, newTarget *Object) *Object
}

type promiseReaction struct {
	capability  unsafe.Pointer
	typ         int
	handler     *Func
	asyncRunner unsafe.Pointer
	asyncCtx    any
}

type promiseObject struct {
	baseObject
	state                             goja.PromiseState
	result                            Value
	fulfillReactions, rejectReactions []*promiseReaction
	handled                           bool
}

func promiseOf(v Value) *promiseObject {
	if o := AsObject(v); o != nil && implOf(o).tab == tabs.promise {
		return (*promiseObject)(implOf(o).data)
	}
	return nil
}

func machineOf(vm *goja.Runtime) *machine { return *field[*machine](vm, "vm") }

func (m *machine) push(v Value) {
	if m.sp < len(m.stack) {
		m.stack[m.sp] = v
	} else {
		m.stack = append(m.stack[:m.sp], v)
	}
	m.sp++
}

// peek returns the value that lies depth places under the top of the stack.
func (m *machine) peek(depth int) Value { return m.slot(m.sp - 1 - depth) }

// slot returns undefined for a place that holds nothing.
func (m *machine) slot(index int) Value {
	if index < 0 || index >= len(m.stack) || m.stack[index] == nil {
		return Undefined
	}
	return m.stack[index]
}

// rangeError is for code that has no realm at hand.
func rangeError(vm *goja.Runtime, message string) *Object {
	return constructorOf(rangeErrorClass(vm))([]Value{Str(message)}, nil)
}

// constructorSlot returns where one of goja's own constructors keeps what it does for new.
func constructorSlot(constructor *Object) *func(args []Value, newTarget *Object) *Object {
	i := implOf(constructor)
	if i.tab.gojas() == tabs.function {
		return &(*nativeFuncObject)(i.data).construct
	}
	return &(*templatedFuncObject)(i.data).construct
}

// replaceBehaviour changes what one of goja's own constructors does, keeping its identity, so
// that goja's uses of it change too. As in goja, newTarget is nil for a plain new expression.
func replaceBehaviour(constructor *Object, call Func, construct func(args []Value, newTarget *Object) *Object) {
	if i := implOf(constructor); i.tab.gojas() == tabs.function {
		f := (*nativeFuncObject)(i.data)
		f.f, f.construct = call, construct
	} else {
		f := (*templatedFuncObject)(i.data)
		f.f, f.construct = call, construct
	}
}

// funcObject is how each of goja's kinds of script function begins.
type funcObject struct {
	baseObject
	lenProp valueProperty
	stash   *stash
	privEnv unsafe.Pointer
	prg     *program
	src     string
	strict  bool
}

type classFuncObject struct {
	funcObject
	initFields     *program
	computedKeys   []Value
	privateEnvType unsafe.Pointer
	privateMethods []Value
	derived        bool
}

type arrowFuncObject struct {
	funcObject
	funcObj   *Object
	newTarget Value
}

// scriptFunction returns nil unless o is a function that was written in JavaScript.
func scriptFunction(o *Object) *funcObject {
	switch i := implOf(o); implName(i)[len("*goja."):] {
	case "funcObject", "methodFuncObject", "arrowFuncObject", "classFuncObject", "generatorFuncObject",
		"generatorMethodFuncObject", "asyncFuncObject", "asyncMethodFuncObject", "asyncArrowFuncObject":
		return (*funcObject)(i.data)
	}
	return nil
}

func isStrict(function *Object) bool {
	f := scriptFunction(function)
	return f == nil || f.strict
}
