package engine

// This file declares the private functions of goja that the package calls. The linker checks only
// their names, so layout_test.go checks their signatures against goja's source.

import (
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
)

//go:linkname compileAST github.com/dop251/goja.compileAST
func compileAST(tree *ast.Program, strict, inGlobal bool, evalIn *machine) (*goja.Program, error)

//go:linkname captureAsyncStack github.com/dop251/goja.(*vm).captureAsyncStack
func captureAsyncStack(m *machine, stack []stackFrame, runner unsafe.Pointer) []stackFrame

//go:linkname asyncFunctionConstructor github.com/dop251/goja.(*Runtime).getAsyncFunction
func asyncFunctionConstructor(*goja.Runtime) *Object

//go:linkname generatorFunctionConstructor github.com/dop251/goja.(*Runtime).getGeneratorFunction
func generatorFunctionConstructor(*goja.Runtime) *Object

//go:linkname fulfillPromise github.com/dop251/goja.(*Promise).fulfill
func fulfillPromise(p *promiseObject, v Value) Value

//go:linkname rejectPromise github.com/dop251/goja.(*Promise).reject
func rejectPromise(p *promiseObject, reason Value) Value

//go:linkname addReactions github.com/dop251/goja.(*Promise).addReactions
func addReactions(p *promiseObject, onFulfil, onReject *promiseReaction)

//go:linkname lookupEntry github.com/dop251/goja.(*orderedMap).lookup
func lookupEntry(m *orderedMap, key Value) (hash uint64, entry, previous *mapEntry)

//go:linkname ensurePropOrder github.com/dop251/goja.(*baseObject).ensurePropOrder
func ensurePropOrder(o *baseObject)

//go:linkname rangeErrorClass github.com/dop251/goja.(*Runtime).getRangeError
func rangeErrorClass(*goja.Runtime) *Object

//go:linkname initRuntime github.com/dop251/goja.(*Runtime).init
func initRuntime(*goja.Runtime)

//go:linkname newPlainFunction github.com/dop251/goja.(*Runtime).newFunc
func newPlainFunction(vm *goja.Runtime, called name, length int, strict bool) *baseObject

//go:linkname newArrow github.com/dop251/goja.(*Runtime).newArrowFunc
func newArrow(vm *goja.Runtime, called name, length int, strict bool) *baseObject

//go:linkname newMethod github.com/dop251/goja.(*Runtime).newMethod
func newMethod(vm *goja.Runtime, called name, length int, strict bool) *baseObject

//go:linkname newAsyncFunction github.com/dop251/goja.(*Runtime).newAsyncFunc
func newAsyncFunction(vm *goja.Runtime, called name, length int, strict bool) *baseObject

//go:linkname newAsyncArrow github.com/dop251/goja.(*Runtime).newAsyncArrowFunc
func newAsyncArrow(vm *goja.Runtime, called name, length int, strict bool) *baseObject

//go:linkname newAsyncMethod github.com/dop251/goja.(*Runtime).newAsyncMethod
func newAsyncMethod(vm *goja.Runtime, called name, length int, strict bool) *baseObject

//go:linkname newClassFunction github.com/dop251/goja.(*Runtime).newClassFunc
func newClassFunction(vm *goja.Runtime, called name, length int, proto *Object, derived bool) *baseObject

//go:linkname newMap github.com/dop251/goja.(*Runtime).builtin_newMap
func newMap(vm *goja.Runtime, args []Value, newTarget *Object) *Object

//go:linkname newSet github.com/dop251/goja.(*Runtime).builtin_newSet
func newSet(vm *goja.Runtime, args []Value, newTarget *Object) *Object

//go:linkname asyncFunctionPrototype github.com/dop251/goja.(*Runtime).getAsyncFunctionPrototype
func asyncFunctionPrototype(*goja.Runtime) *Object

//go:linkname callScript github.com/dop251/goja.(*baseJsFuncObject)._call
func callScript(f *funcObject, args []Value, newTarget, this Value) Value

//go:linkname initFields github.com/dop251/goja.(*classFuncObject)._initFields
func initFields(class *classFuncObject, instance *Object)

//go:linkname getWithOwn github.com/dop251/goja.(*baseObject).getStrWithOwnProp
func getWithOwn(o *baseObject, own Value, key name, receiver Value) Value

//go:linkname hasAndGetWithOwn github.com/dop251/goja.(*baseObject).hasAndGetOwnStr
func hasAndGetWithOwn(o *baseObject, key name, own, receiver Value) (Value, bool)

//go:linkname setWithOwn github.com/dop251/goja.(*baseObject)._setForeignStr
func setWithOwn(o *baseObject, key name, own, v, receiver Value, throw bool) (done, handled bool)

//go:linkname redefined github.com/dop251/goja.(*baseObject)._defineOwnProperty
func redefined(o *baseObject, key name, describe func() name, own Value, d descriptor, throw bool) (Value, bool)

//go:linkname arrayValues github.com/dop251/goja.(*Runtime).getArrayValues
func arrayValues(*goja.Runtime) *Object

//go:linkname arrayIteratorPrototype github.com/dop251/goja.(*Runtime).getArrayIteratorPrototype
func arrayIteratorPrototype(*goja.Runtime) *Object

//go:linkname mapIteratorPrototype github.com/dop251/goja.(*Runtime).getMapIteratorPrototype
func mapIteratorPrototype(*goja.Runtime) *Object

//go:linkname enterFunction github.com/dop251/goja.(*baseJsFuncObject).vmCall
func enterFunction(f *funcObject, m *machine, args int)

//go:linkname enterArrow github.com/dop251/goja.(*arrowFuncObject).vmCall
func enterArrow(f unsafe.Pointer, m *machine, args int)

//go:linkname enterGenerator github.com/dop251/goja.(*generator).enter
func enterGenerator(g *generator) genEnterNextCtx

//go:linkname leaveGenerator github.com/dop251/goja.(*generator).leaveNext
func leaveGenerator(g *generator, entered genEnterNextCtx)

//go:linkname stepGenerator github.com/dop251/goja.(*generator).step
func stepGenerator(g *generator) (Value, suspension, *Exception)

//go:linkname resumeGenerator github.com/dop251/goja.(*generator).next
func resumeGenerator(g *generator, v Value) (Value, suspension, *Exception)

//go:linkname throwInGenerator github.com/dop251/goja.(*generator).nextThrow
func throwInGenerator(g *generator, thrown any) (Value, suspension, *Exception)

//go:linkname nextOfGenerator github.com/dop251/goja.(*generatorObject).nextResult
func nextOfGenerator(generator unsafe.Pointer, v Value) (result Value, more bool)

//go:linkname bindFunction github.com/dop251/goja.(*Runtime).functionproto_bind
func bindFunction(vm *goja.Runtime, c Call) Value

//go:linkname iteratorHelperPrototype github.com/dop251/goja.(*Runtime).getIteratorHelperPrototype
func iteratorHelperPrototype(*goja.Runtime) *Object

//go:linkname iteratorWrapperPrototype github.com/dop251/goja.(*Runtime).getWrapForValidIteratorPrototype
func iteratorWrapperPrototype(*goja.Runtime) *Object
