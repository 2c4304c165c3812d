package engine

import (
	"reflect"
	"strings"
	"testing"
	"unsafe"

	"github.com/dop251/goja"
)

// implType returns goja's own type for the object that an expression makes.
func implType(t *testing.T, expression string) reflect.Type {
	t.Helper()
	v, err := goja.New().RunString(expression)
	if err != nil {
		t.Fatal(err)
	}
	return reflect.ValueOf(v).Elem().Field(0).Elem().Type().Elem()
}

type placed struct {
	name         string
	offset, size uintptr
}

func flatten(t reflect.Type, at uintptr) (fields []placed) {
	for f := range t.Fields() {
		if f.Anonymous {
			fields = append(fields, flatten(f.Type, at+f.Offset)...)
		} else if f.Name != "hasState" {
			fields = append(fields, placed{f.Name, at + f.Offset, f.Type.Size()})
		}
	}
	return fields
}

func TestMirrorsMatchGoja(t *testing.T) {
	lengthProp, _ := implType(t, "[]").FieldByName("lengthProp")
	template, _ := implType(t, "globalThis").FieldByName("tmpl")
	mapIter := implType(t, "new Map().keys()").Field(1).Type.Elem()
	for ours, theirs := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[gojaObject]():           reflect.TypeFor[goja.Object](),
		reflect.TypeFor[baseObject]():           implType(t, "({})"),
		reflect.TypeFor[valueProperty]():        lengthProp.Type,
		reflect.TypeFor[nativeFuncObject]():     implType(t, "isNaN"),
		reflect.TypeFor[arrayObject]():          implType(t, "[]"),
		reflect.TypeFor[arrayBufferObject]():    implType(t, "new ArrayBuffer(0)"),
		reflect.TypeFor[typedArrayObject]():     implType(t, "new Uint8Array"),
		reflect.TypeFor[dataViewObject]():       implType(t, "new DataView(new ArrayBuffer(0))"),
		reflect.TypeFor[primitiveValueObject](): implType(t, "Object(1)"),
		reflect.TypeFor[templatedObject]():      implType(t, "globalThis"),
		reflect.TypeFor[objectTemplate]():       template.Type.Elem(),
		reflect.TypeFor[proxyObject]():          implType(t, "new Proxy({}, {})"),
		reflect.TypeFor[mapObject]():            implType(t, "new Set"),
		reflect.TypeFor[mapIterObject]():        implType(t, "new Set().keys()"),
		reflect.TypeFor[orderedMapIter]():       mapIter,
		reflect.TypeFor[orderedMap]():           mapIter.Field(0).Type.Elem(),
		reflect.TypeFor[mapEntry]():             mapIter.Field(1).Type.Elem(),
	} {
		if a, b := flatten(ours, 0), flatten(theirs, 0); !reflect.DeepEqual(a, b) || ours.Size() != theirs.Size() {
			t.Errorf("%v has moved:\nours   %v\ntheirs %v", theirs, a, b)
		}
	}
	if f, _ := reflect.TypeFor[goja.Runtime]().FieldByName("jobQueue"); f.Type != reflect.TypeFor[[]func()]() {
		t.Errorf("the job queue is now a %v", f.Type)
	}
}

func checkMethod[F any](t *testing.T, owner reflect.Type, m method[F], want string) {
	t.Helper()
	theirs := owner.Method(int(m))
	ours := strings.NewReplacer("unsafe.Pointer, ", "", "unsafe.Pointer", "").Replace(reflect.TypeFor[F]().String())
	if theirs.Name != want || theirs.Type.String() != ours {
		t.Errorf("%s %s is now %s %v", want, ours, theirs.Name, theirs.Type)
	}
}

func TestMethodsMatchGoja(t *testing.T) {
	checkMethod(t, objectImpl, typeOf, "typeOf")
	checkMethod(t, objectImpl, getStr, "getStr")
	checkMethod(t, objectImpl, getSym, "getSym")
	checkMethod(t, objectImpl, getOwnStr, "getOwnPropStr")
	checkMethod(t, objectImpl, getOwnSym, "getOwnPropSym")
	checkMethod(t, objectImpl, setStr, "setOwnStr")
	checkMethod(t, objectImpl, setSym, "setOwnSym")
	checkMethod(t, objectImpl, hasStr, "hasPropertyStr")
	checkMethod(t, objectImpl, hasSym, "hasPropertySym")
	checkMethod(t, objectImpl, defineStr, "defineOwnPropertyStr")
	checkMethod(t, objectImpl, defineSym, "defineOwnPropertySym")
	checkMethod(t, objectImpl, deleteStr, "deleteStr")
	checkMethod(t, objectImpl, deleteSym, "deleteSym")
	checkMethod(t, objectImpl, putProp, "_putProp")
	checkMethod(t, objectImpl, stringKeys, "stringKeys")
	checkMethod(t, objectImpl, symbolKeys, "symbols")
	checkMethod(t, objectImpl, asCallable, "assertCallable")
	checkMethod(t, objectImpl, asConstructor, "assertConstructor")
	checkMethod(t, reflect.TypeFor[Value](), valueToString, "toString")
	checkMethod(t, reflect.TypeFor[Value](), valueToName, "string")
	if unsafe.Offsetof(itab{}.fun) != 24 {
		t.Error("a method table's entries have moved")
	}
}

func TestObjectsMadeInGoActLikeGojasOwn(t *testing.T) {
	r := New()
	shape := NewShape("a", "b")
	lazy, made := r.NewLazyObject(r.ObjectPrototype), 0
	r.Lazy(lazy, "late", Plain, func() Value { made++; return Int(made) })
	for key, v := range map[string]Value{
		"one": r.Record(shape, Int(1), Str("é")), "two": r.Record(shape, True, Num(0.5)),
		"list": r.NewArray(Int(300), Null), "bytes": r.NewUint8Array([]byte{1, 2, 3}), "lazy": lazy,
		"held": Attach(r.NewObject(), &made), "twice": r.NewFunction("twice", 1, func(c Call) Value { return Num(2 * ToNumber(c.Argument(0))) }),
	} {
		Put(r.Global, key, v)
	}
	got, err := r.VM.RunString(`delete one.a; one.c = 2; list.push(4); list.x = 1;
		JSON.stringify([one, two, list, [...bytes.subarray(1)], lazy, lazy.late, Reflect.ownKeys(held), String(held), twice(4), twice.name])`)
	const want = `[{"b":"é","c":2},{"a":true,"b":0.5},[300,null,4],[2,3],{"late":1},1,[],"[object Object]",8,"twice"]`
	if err != nil || got.String() != want {
		t.Errorf("got %v, %v\nwant %s", got, err, want)
	}
	if State[*int](Get(r.Global, "held")) != &made || State[*string](Get(r.Global, "held")) != nil || State[*int](lazy) != nil {
		t.Error("state is not found by its type")
	}
}
