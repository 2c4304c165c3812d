package engine

import (
	"reflect"
	"slices"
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
		if f.Anonymous && f.Type.Kind() == reflect.Struct {
			fields = append(fields, flatten(f.Type, at+f.Offset)...)
		} else if !slices.Contains([]string{"hasState", "watched", "instanceSize", "height"}, f.Name) {
			fields = append(fields, placed{f.Name, at + f.Offset, f.Type.Size()})
		}
	}
	return fields
}

func TestMirrorsMatchGoja(t *testing.T) {
	lengthProp, _ := implType(t, "[]").FieldByName("lengthProp")
	template, _ := implType(t, "globalThis").FieldByName("tmpl")
	mapIter := implType(t, "new Map().keys()").Field(1).Type.Elem()
	fieldType := func(owner reflect.Type, name string) reflect.Type {
		f, _ := owner.FieldByName(name)
		for f.Type.Kind() == reflect.Pointer || f.Type.Kind() == reflect.Slice {
			f.Type = f.Type.Elem()
		}
		return f.Type
	}
	vm, function := fieldType(reflect.TypeFor[goja.Runtime](), "vm"), implType(t, "(function () {})")
	for ours, theirs := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[gojaObject]():           reflect.TypeFor[goja.Object](),
		reflect.TypeFor[baseObject]():           implType(t, "({})"),
		reflect.TypeFor[valueProperty]():        lengthProp.Type,
		reflect.TypeFor[nativeFuncObject]():     implType(t, "isNaN"),
		reflect.TypeFor[arrayObject]():          implType(t, "[]"),
		reflect.TypeFor[taggedTemplateArray]():  implType(t, "(s => s)``"),
		reflect.TypeFor[arrayBufferObject]():    implType(t, "new ArrayBuffer(0)"),
		reflect.TypeFor[typedArrayObject]():     implType(t, "new Uint8Array"),
		reflect.TypeFor[dataViewObject]():       implType(t, "new DataView(new ArrayBuffer(0))"),
		reflect.TypeFor[primitiveValueObject](): implType(t, "Object(1)"),
		reflect.TypeFor[templatedObject]():      implType(t, "globalThis"),
		reflect.TypeFor[objectTemplate]():       template.Type.Elem(),
		reflect.TypeFor[proxyObject]():          implType(t, "new Proxy({}, {})"),
		reflect.TypeFor[machine]():              vm,
		reflect.TypeFor[callContext]():          fieldType(vm, "callStack"),
		reflect.TypeFor[stash]():                fieldType(vm, "stash"),
		reflect.TypeFor[program]():              reflect.TypeFor[goja.Program](),
		reflect.TypeFor[srcMapItem]():           fieldType(reflect.TypeFor[goja.Program](), "srcMap"),
		reflect.TypeFor[stackFrame]():           reflect.TypeFor[goja.StackFrame](),
		reflect.TypeFor[errorObject]():          implType(t, "new Error"),
		reflect.TypeFor[promiseObject]():        reflect.TypeFor[goja.Promise](),
		reflect.TypeFor[promiseReaction]():      fieldType(reflect.TypeFor[goja.Promise](), "fulfillReactions"),
		reflect.TypeFor[funcObject]():           function,
		reflect.TypeFor[templatedFuncObject]():  implType(t, "Object"),
		reflect.TypeFor[profTracker]():          fieldType(vm, "profTracker"),
		reflect.TypeFor[arrowFuncObject]():      implType(t, "() => {}"),
		reflect.TypeFor[classFuncObject]():      implType(t, "(class {})"),
		reflect.TypeFor[propIterItem]():         objectImpl.Method(int(iterateStringKeys)).Type.Out(0).Out(0),
		reflect.TypeFor[iterStackItem]():        fieldType(vm, "iterStack"),
		reflect.TypeFor[asyncRunner]():          fieldType(vm, "curAsyncRunner"),
		reflect.TypeFor[generator]():            fieldType(fieldType(vm, "curAsyncRunner"), "gen"),
		reflect.TypeFor[promiseCapability]():    fieldType(fieldType(vm, "curAsyncRunner"), "promiseCap"),
		reflect.TypeFor[iteratorNextFunction](): implType(t, "new Map().keys().next"),
		reflect.TypeFor[boundFuncObject]():      implType(t, "isNaN.bind()"),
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
	if theirs.Name != want || strings.NewReplacer("goja.valueInt", "int64", "goja.iterNextFunc", "engine.nextKey", "goja.vm", "engine.machine", "goja.objectExportCtx", "engine.objectExportCtx").Replace(theirs.Type.String()) != ours {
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
	checkMethod(t, objectImpl, hasAndGetStr, "hasAndGetStr")
	checkMethod(t, objectImpl, hasOwnStr, "hasOwnPropertyStr")
	checkMethod(t, objectImpl, setForeignStr, "setForeignStr")
	checkMethod(t, objectImpl, setIdx, "setOwnIdx")
	checkMethod(t, objectImpl, defineIdx, "defineOwnPropertyIdx")
	checkMethod(t, objectImpl, iterateStringKeys, "iterateStringKeys")
	checkMethod(t, objectImpl, setProto, "setProto")
	checkMethod(t, objectImpl, vmCall, "vmCall")
	checkMethod(t, objectImpl, export, "export")
	checkMethod(t, objectImpl, getIdx, "getIdx")
	checkMethod(t, objectImpl, setForeignIdx, "setForeignIdx")
	checkMethod(t, objectImpl, iterateSymbols, "iterateSymbols")
	checkMethod(t, refInterface(), setReference(), "set")
	if objectImpl.NumMethod() != 52 {
		t.Errorf("objects now have %d methods: see whether a new one needs the map", objectImpl.NumMethod())
	}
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
	if exported := r.Record(shape, Int(1), True).Export(); !reflect.DeepEqual(exported, map[string]any{"a": int64(1), "b": true}) {
		t.Errorf("exported %v", exported)
	}
	if State[*int](Get(r.Global, "held")) != &made || State[*string](Get(r.Global, "held")) != nil || State[*int](lazy) != nil {
		t.Error("state is not found by its type")
	}
}

// An instruction that goja renamed would quietly go unmended, and one whose operand moved would be misread.
func TestInstructionsMatchGoja(t *testing.T) {
	operands := map[opcode]reflect.Type{
		opMethodFunction: reflect.TypeFor[newFunc](), opAsyncArrow: reflect.TypeFor[newFunc](), opAsyncFunction: reflect.TypeFor[newFunc](),
		opAsyncMethod: reflect.TypeFor[newFunc](), opGenerator: reflect.TypeFor[newFunc](),
		opPlainFunction: reflect.TypeFor[newFunc](), opPlainArrow: reflect.TypeFor[newFunc](),
		opClass: reflect.TypeFor[newClass](), opStaticFields: reflect.TypeFor[newStaticFieldInit](),
	}
	sizes := map[opcode]uintptr{
		opConstant: 16, opMember: 16, opMethod: 16, opSetMember: 16, opPutMember: 16, opShortCircuit: 4, opConcat: 8, opNewArray: 4,
		opLoadLocal: 8, opLoadLocalLexical: 8, opLoadFixed: 8, opLoadFixedLexical: 8, opLoadCaptured: 4, opLoadCapturedLexical: 4,
		opStoreLocal: 8, opStoreLocalLexical: 8, opStoreFixed: 8, opStoreFixedLexical: 8, opStoreCaptured: 4, opStoreCapturedLexical: 4,
		opJump: 4, opJumpIf: 4, opJumpUnless: 4, opKeepIf: 4, opKeepUnless: 4, opOtherJump: 4, opLoopStep: 4, opCopyDown: 4,
		opMappedArguments: 4, opUnmappedArguments: 4, opCall: 4, opNew: 4, opSuperCall: 4, opRest: 8,
	}
	hashes := map[uint32]string{}
	seen := map[string]bool{}
	var walk func(*program)
	walk = func(p *program) {
		for _, in := range p.code {
			typeName, theirs := implName(partsOf(in)), reflect.TypeOf(in)
			op := opcodeNamed(typeName)
			seen[typeName[strings.IndexByte(typeName, '.')+1:]] = true
			if other := hashes[partsOf(in).tab.hash]; other != "" && other != typeName {
				t.Errorf("%s and %s have the same hash", other, typeName)
			}
			hashes[partsOf(in).tab.hash] = typeName
			if op == opNamedCaptured && !reflect.DeepEqual(flatten(reflect.TypeFor[resolveMixed](), 0), flatten(theirs.Elem(), 0)[:2]) {
				t.Errorf("%s has moved", typeName)
			}
			if op == opEnterStashless && !reflect.DeepEqual(flatten(reflect.TypeFor[enterFuncStashless](), 0), flatten(theirs.Elem(), 0)) {
				t.Errorf("%s has moved", typeName)
			}
			if ours := operands[op]; ours != nil {
				if a, b := flatten(ours, 0), flatten(theirs.Elem(), 0); !reflect.DeepEqual(a, b[:len(a)]) {
					t.Fatalf("%s has moved:\nours   %v\ntheirs %v", typeName, a, b)
				}
				if inner := *operand[*program](in); inner != nil {
					walk(inner)
				}
			} else if size := sizes[op]; size != 0 && size != theirs.Size() {
				t.Errorf("%s now has %d bytes", typeName, theirs.Size())
			}
		}
	}
	walk(programOf(goja.MustCompile("", `let top = 1, unset; g(); typeof g; delete g; h = this; [i] = 1; for (j in g);
		function f(a, b) { var v; let l = [a + b, a - b, a & b, a | b, a ^ b, a << b, a >> b, a >>> b, a[b], a < b, a <= b, a > b, a >= b];
			a.b(); a?.b; a?.(); [delete a?.b, delete a.b?.().c, delete a[b], a === b, a !== b, a ** b, a.c, a++, a--, v, l, void 0, this];
			do switch (a) { case 1: } while (a); new a(...b); a(...b); throw new.target + `+"`${a}${b}`"+` }
		function captured(a) { var v; let l; [v, l]; var w; let m; return () => [a, w, m] }
		function evaluating(a) { eval(...a) }
		function tagging(a) { a`+"`b`"+` }
		function referencing(a) { a.b ??= a[0] ||= 1; return () => { 'use strict'; a.b ??= a[0] ||= 1 } }
		function strict() { 'use strict'; return arguments instanceof g }
		function others(a, b = 1) { var v = a && b || !a; [v, ...b] = [-a, +a, ~a, a * b, a / b, a % b, a == b, a != b, a[b] += 1];
			for (v of a); a.b = b }
		function storing(a) { var v = 1, w = 1; let l, m; l = m = 2; return [v, l, () => [a, w, m &&= 1]] }
		function making(...a) { return [new a, ...a, { ...a }, class extends a { constructor() { super() } }] }
		class A extends g { constructor() { super(...g); this.a } static b = 1; m() { g = delete g[h]; eval(...g) } async n() {} *o() { yield } }
		[{ a: 1, __proto__: g }, class { constructor() {} }, async () => {}, async function () { for await (g of h) break }, function* () {}]`, false)))
	for op, names := range opcodeTypes {
		if names != "" && !slices.ContainsFunc(strings.Fields(names), func(name string) bool { return seen[name] }) {
			t.Errorf("goja no longer emits any of%s(opcode %d)", names, op)
		}
	}
}
