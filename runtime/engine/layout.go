package engine

// This file mirrors the parts of goja's private state that the package reaches. Nothing outside the
// package sees them, and layout_test.go fails if an upgrade of goja moves any.

import (
	"reflect"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

// iface is the layout of an interface value that has methods.
type iface struct {
	tab  *itab
	data unsafe.Pointer
}

type itab struct {
	inter, typ unsafe.Pointer
	hash       uint32
	fun        [1]uintptr // one for each method, in the order that reflect lists them
}

type gojaObject struct {
	self        iface
	runtime     *goja.Runtime
	weakMapRefs unsafe.Pointer
}

type baseObject struct {
	class      string
	val        *Object
	prototype  *Object
	extensible bool

	// These are ours, in goja's padding.
	hasState     bool   // see state.go
	watched      bool   // see site.go
	instanceSize uint8  // how many properties the objects that inherit from this one come to have
	height       uint16 // see chains.go

	values                          map[unistring.String]Value
	propNames                       []unistring.String
	lastSortedPropLen, idxPropCount int
	symValues                       unsafe.Pointer
	privateElements                 unsafe.Pointer
}

type valueProperty struct {
	value                                        Value
	writable, configurable, enumerable, accessor bool
	getterFunc, setterFunc                       *Object
}

type nativeFuncObject struct {
	baseObject
	lenProp   valueProperty
	f         Func
	construct func(args []Value, newTarget *Object) *Object
}

type boundFuncObject struct {
	nativeFuncObject
	wrapped *Object
}

type arrayObject struct {
	baseObject
	values                   []Value
	length                   uint32
	objCount, propValueCount int
	lengthProp               valueProperty
}

type arrayBufferObject struct {
	baseObject
	detached bool
	data     []byte
}

type typedArrayObject struct {
	baseObject
	viewedArrayBuf           *arrayBufferObject
	defaultCtor              *Object
	length, offset, elemSize int
	typedArray               iface
}

type dataViewObject struct {
	baseObject
	viewedArrayBuf      *arrayBufferObject
	byteLen, byteOffset int
}

type primitiveValueObject struct {
	baseObject
	pValue Value
}

type mapObject struct { // a set is the same
	baseObject
	m *orderedMap
}

type mapIterObject struct {
	baseObject
	iter *orderedMapIter
	kind int
}

type orderedMap struct {
	hash, hashTable     unsafe.Pointer
	iterFirst, iterLast *mapEntry
	size                int
}

type orderedMapIter struct {
	m   *orderedMap
	cur *mapEntry
}

type mapEntry struct {
	key, value                Value
	iterPrev, iterNext, hNext *mapEntry
}

type proxyObject struct {
	baseObject
	target  *Object
	handler iface // a script's is a pointer to a struct that holds just the object
	call    Func
	ctor    func(args []Value, newTarget *Object) *Object
}

// handlerOf returns where a script's proxy keeps its handler.
func handlerOf(proxy *Object) **Object {
	return (**Object)((*proxyObject)(implOf(proxy).data).handler.data)
}

type objectTemplate struct {
	propNames    []unistring.String
	props        map[unistring.String]func(*goja.Runtime) Value
	symProps     unsafe.Pointer
	symPropNames []*Symbol
	protoFactory func(*goja.Runtime) *Object
}

type templatedObject struct {
	baseObject
	tmpl              *objectTemplate
	protoMaterialised bool
}

// copyMarker, in the last spare place of propNames, makes goja copy the names before it changes them.
const copyMarker unistring.String = " "

func ifaceOf(v Value) iface { return *(*iface)(unsafe.Pointer(&v)) }

func (i iface) value() Value { return *(*Value)(unsafe.Pointer(&i)) }

func implOf(o *Object) iface { return (*gojaObject)(unsafe.Pointer(o)).self }

// implName returns the name of the Go type behind an interface value, such as "*goja.mapObject".
func implName(i iface) string {
	empty := [2]unsafe.Pointer{i.tab.typ}
	return reflect.TypeOf(*(*any)(unsafe.Pointer(&empty))).String()
}

// baseOf returns nil for goja's dynamic objects, the only ones that do not begin with a baseObject.
//
//go:nocheckptr
func baseOf(o *Object) *baseObject {
	if base := (*baseObject)(implOf(o).data); base.val == o {
		return base
	}
	return nil
}

// adopt makes a zeroed object and its zeroed implementation, of the type that tab names, into one.
func (r *Realm) adopt(o *Object, base *baseObject, tab *itab, class string, proto *Object) *Object {
	base.values = map[name]Value{}
	return r.adoptLean(o, base, tab, class, proto)
}

// adoptLean is adopt for a type that needs no map.
func (r *Realm) adoptLean(o *Object, base *baseObject, tab *itab, class string, proto *Object) *Object {
	head := (*gojaObject)(unsafe.Pointer(o))
	head.self, head.runtime = iface{tab, unsafe.Pointer(base)}, r.VM
	base.class, base.val, base.prototype, base.extensible = class, o, proto, true
	return o
}

func (p *valueProperty) asValue() Value { return iface{tabs.property, unsafe.Pointer(p)}.value() }

// tabs holds the method tables of the private types that we make or test for, taken from samples.
var tabs = func() (t struct {
	integer, float, ascii, unicode, property   *itab
	object, function, array, templated         *itab
	arrayBuffer, typedArray, uint8ArrayElement *itab
	error, promise, proxy                      *itab
	templatedFunction, templatedArray          *itab
	undefined, null, boolean                   *itab
	bound, mapObject, setObject                *itab
	plainFunction, arrow, method, class        *itab
	asyncFunction, asyncArrow, asyncMethod     *itab
},
) {
	vm := goja.New()
	t.integer, t.float = ifaceOf(vm.ToValue(1)).tab, ifaceOf(vm.ToValue(0.5)).tab
	t.ascii, t.unicode = ifaceOf(vm.ToValue("a")).tab, ifaceOf(goja.StringFromUTF16([]uint16{0x100})).tab
	t.undefined, t.null, t.boolean = ifaceOf(goja.Undefined()).tab, ifaceOf(goja.Null()).tab, ifaceOf(vm.ToValue(true)).tab
	array := vm.NewArray()
	t.array, t.property = implOf(array).tab, ifaceOf(baseOf(array).values["length"]).tab
	t.object, t.templated = implOf(vm.NewObject()).tab, implOf(vm.GlobalObject()).tab
	t.function = implOf(vm.Get("isNaN").(*Object)).tab
	bytes, _ := vm.New(vm.Get("Uint8Array"))
	view := (*typedArrayObject)(implOf(bytes).data)
	t.typedArray, t.uint8ArrayElement = implOf(bytes).tab, view.typedArray.tab
	t.arrayBuffer = implOf(view.viewedArrayBuf.val).tab
	promise, _, _ := vm.NewPromise()
	t.error, t.promise = implOf(vm.NewTypeError()).tab, implOf(vm.ToValue(promise).(*Object)).tab
	t.proxy = implOf(vm.ToValue(vm.NewProxy(array, &goja.ProxyTrapConfig{})).(*Object)).tab
	t.templatedFunction, t.templatedArray = implOf(vm.Get("Object").(*Object)).tab, implOf(array.Prototype()).tab
	of := func(create func(*goja.Runtime, name, int, bool) *baseObject) *itab {
		return implOf(create(vm, "", 0, false).val).tab
	}
	t.plainFunction, t.arrow, t.method = of(newPlainFunction), of(newArrow), of(newMethod)
	t.asyncFunction, t.asyncArrow, t.asyncMethod = of(newAsyncFunction), of(newAsyncArrow), of(newAsyncMethod)
	t.mapObject, t.setObject = implOf(newMap(vm, nil, array)).tab, implOf(newSet(vm, nil, array)).tab
	t.bound = implOf(bindFunction(vm, Call{This: vm.Get("isNaN")}).(*Object)).tab
	t.class = implOf(newClassFunction(vm, "", 0, nil, false).val).tab
	return t
}()

// A method is one of the unexported methods of a goja interface. F is its signature, with the
// receiver's pointer first. goja's exported wrappers of these each set up a recovery and box their
// arguments, which costs several times the operation itself.
type method[F any] uintptr

func methodOf[F any](interfaceType reflect.Type, name string) method[F] {
	m, _ := interfaceType.MethodByName(name)
	return method[F](m.Index)
}

// on returns the method as a function. A Go function value is a pointer to a code address, which
// is just what each entry of a method table is.
//
//go:nocheckptr
func (m method[F]) on(i iface) F {
	entry := unsafe.Add(unsafe.Pointer(&i.tab.fun), uintptr(m)*unsafe.Sizeof(uintptr(0)))
	return *(*F)(unsafe.Pointer(&entry))
}

type (
	self       = unsafe.Pointer
	name       = unistring.String
	descriptor = goja.PropertyDescriptor
)

// An objectExportCtx is only passed on.
type objectExportCtx struct{}

// A nextKey lists an object's keys, and returns a nil successor when there is none left.
type nextKey func() (propIterItem, nextKey)

type propIterItem struct {
	name, value Value
	enumerable  int
}

var (
	objectImpl = reflect.TypeFor[Object]().Field(0).Type

	typeOf        = methodOf[func(self) String](objectImpl, "typeOf")
	getStr        = methodOf[func(self, name, Value) Value](objectImpl, "getStr")
	getSym        = methodOf[func(self, *Symbol, Value) Value](objectImpl, "getSym")
	getOwnStr     = methodOf[func(self, name) Value](objectImpl, "getOwnPropStr")
	getOwnSym     = methodOf[func(self, *Symbol) Value](objectImpl, "getOwnPropSym")
	setStr        = methodOf[func(self, name, Value, bool) bool](objectImpl, "setOwnStr")
	setSym        = methodOf[func(self, *Symbol, Value, bool) bool](objectImpl, "setOwnSym")
	hasStr        = methodOf[func(self, name) bool](objectImpl, "hasPropertyStr")
	hasSym        = methodOf[func(self, *Symbol) bool](objectImpl, "hasPropertySym")
	defineStr     = methodOf[func(self, name, descriptor, bool) bool](objectImpl, "defineOwnPropertyStr")
	defineSym     = methodOf[func(self, *Symbol, descriptor, bool) bool](objectImpl, "defineOwnPropertySym")
	deleteStr     = methodOf[func(self, name, bool) bool](objectImpl, "deleteStr")
	deleteSym     = methodOf[func(self, *Symbol, bool) bool](objectImpl, "deleteSym")
	putProp       = methodOf[func(self, name, Value, bool, bool, bool) Value](objectImpl, "_putProp")
	stringKeys    = methodOf[func(self, bool, []Value) []Value](objectImpl, "stringKeys")
	symbolKeys    = methodOf[func(self, bool, []Value) []Value](objectImpl, "symbols")
	asCallable    = methodOf[func(self) (Func, bool)](objectImpl, "assertCallable")
	asConstructor = methodOf[func(self) func([]Value, *Object) *Object](objectImpl, "assertConstructor")

	hasAndGetStr      = methodOf[func(self, name, Value) (Value, bool)](objectImpl, "hasAndGetStr")
	hasOwnStr         = methodOf[func(self, name) bool](objectImpl, "hasOwnPropertyStr")
	setForeignStr     = methodOf[func(self, name, Value, Value, bool) (bool, bool)](objectImpl, "setForeignStr")
	setIdx            = methodOf[func(self, int64, Value, bool) bool](objectImpl, "setOwnIdx")
	defineIdx         = methodOf[func(self, int64, descriptor, bool) bool](objectImpl, "defineOwnPropertyIdx")
	iterateStringKeys = methodOf[func(self) nextKey](objectImpl, "iterateStringKeys")
	vmCall            = methodOf[func(self, *machine, int)](objectImpl, "vmCall")
	getIdx            = methodOf[func(self, int64, Value) Value](objectImpl, "getIdx")
	setForeignIdx     = methodOf[func(self, int64, Value, Value, bool) (bool, bool)](objectImpl, "setForeignIdx")
	iterateSymbols    = methodOf[func(self) nextKey](objectImpl, "iterateSymbols")
	export            = methodOf[func(self, *objectExportCtx) any](objectImpl, "export")
	setProto          = methodOf[func(self, *Object, bool) bool](objectImpl, "setProto")

	valueToString = methodOf[func(self) String](reflect.TypeFor[Value](), "toString")
	valueToName   = methodOf[func(self) name](reflect.TypeFor[Value](), "string")
)

// field returns the address of a private field of *owner, which must be of type T.
func field[T, Owner any](owner *Owner, name string) *T {
	f, _ := reflect.TypeFor[Owner]().FieldByName(name)
	return (*T)(unsafe.Add(unsafe.Pointer(owner), f.Offset))
}

func runtimeOf(o *Object) *goja.Runtime { return (*gojaObject)(unsafe.Pointer(o)).runtime }

// pastBase returns the address of an implementation's first field after its baseObject.
func pastBase(i iface) unsafe.Pointer { return unsafe.Add(i.data, unsafe.Sizeof(baseObject{})) }
