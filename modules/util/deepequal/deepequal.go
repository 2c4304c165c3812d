// Package deepequal compares JavaScript values by their structure, for assert and util.isDeepStrictEqual.
package deepequal

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Mode says how alike two values must be.
type Mode uint8

// The modes.
const (
	Strict          Mode = iota // primitives as Object.is, and the same classes
	StrictNoClasses             // Strict, whatever the prototypes
	Loose                       // primitives as ==, whatever the prototypes and the symbol keys
	Partial                     // StrictNoClasses, but the actual value may hold more than is expected
)

// Equal reports whether actual matches expected.
func Equal(rt *runtime.Runtime, mode Mode, actual, expected js.Value) bool {
	c := comparison{rt: rt, mode: mode, constructor: js.Named("constructor")}
	c.open, c.keys = c.openRoom[:0], c.keysRoom[:0]
	return c.equal(actual, expected)
}

type comparison struct {
	rt          *runtime.Runtime
	mode        Mode
	constructor js.Key
	// Each pair of objects whose insides are being compared has a part of these, the outermost first.
	open []*js.Object
	keys []js.Key

	openRoom [4]*js.Object
	keysRoom [4]js.Key
}

func isNaN(v js.Value) bool { return js.IsNumber(v) && math.IsNaN(v.ToFloat()) }

// LooselyEqual is == where NaN equals itself.
func LooselyEqual(a, b js.Value) bool { return a.Equals(b) || isNaN(a) && isNaN(b) }

func (c *comparison) equal(actual, expected js.Value) bool {
	a, b := js.AsObject(actual), js.AsObject(expected)
	switch {
	case a != nil && b != nil && !js.IsFunction(a) && !js.IsFunction(b):
		return a == b || c.sameObjects(a, b)
	case c.mode == Loose:
		return js.IsObject(actual) == js.IsObject(expected) && LooselyEqual(actual, expected)
	}
	return actual.SameAs(expected)
}

func (c *comparison) sameObjects(a, b *js.Object) bool {
	if inA, inB := slices.Contains(c.open, a), slices.Contains(c.open, b); inA || inB {
		return inA && inB // two cycles are equal if they close together
	}
	if c.mode == Strict && !c.sameClass(a, b) {
		return false
	}
	kind := kindOf(a)
	if kind != kindOf(b) || kind == js.BrandTypedArray && js.TypedArrayName(a) != js.TypedArrayName(b) {
		return false
	}
	tag := js.Get(a, js.SymToStringTag)
	if !sameTags(kind, tag, js.Get(b, js.SymToStringTag)) {
		return false
	}
	defer c.rt.Descend()()
	c.open = append(c.open, a, b)
	equal := c.sameContents(a, b, kind, tag) && c.sameProperties(a, b, kind)
	c.open = c.open[:len(c.open)-2]
	return equal
}

// sameClass goes by the constructor, unless an object has a property of its own by that name.
func (c *comparison) sameClass(a, b *js.Object) bool {
	if a.Prototype() == b.Prototype() && !js.HasOwn(a, c.constructor) && !js.HasOwn(b, c.constructor) {
		return true
	}
	class := js.Get(a, c.constructor)
	if class != js.Undefined && (!js.HasOwn(a, c.constructor) || c.isBuiltinClass(class)) {
		return class.StrictEquals(js.Get(b, c.constructor))
	}
	return a.Prototype() == b.Prototype()
}

func (c *comparison) isBuiltinClass(class js.Value) bool {
	if !js.IsFunction(class) {
		return false
	}
	name, _ := js.Own(js.AsObject(class), "name")
	return name.Value != nil && js.IsString(name.Value) && name.Value.ToBoolean() && class == js.Get(c.rt.Global, js.KeyOf(name.Value))
}

// kindOf is the brand, but that proxies pass for what they wrap.
func kindOf(o *js.Object) js.Brand {
	switch brand := js.BrandOf(o); {
	case brand != js.BrandProxy:
		return brand
	case js.IsArray(o):
		return js.BrandArray
	}
	return js.BrandObject
}

func sameTags(kind js.Brand, a, b js.Value) bool {
	return kind == js.BrandTypedArray || kind == js.BrandDataView || a.StrictEquals(b) ||
		kind == js.BrandObject && !js.IsString(a) && !js.IsString(b) && (a == js.Undefined || b == js.Undefined)
}

// sameContents compares what two objects of one kind hold apart from their named properties.
func (c *comparison) sameContents(a, b *js.Object, kind js.Brand, tag js.Value) bool {
	switch kind {
	case js.BrandArray:
		return c.sameElements(a, b)
	case js.BrandMap, js.BrandSet:
		return c.sameEntries(a, b)
	case js.BrandTypedArray, js.BrandDataView, js.BrandArrayBuffer:
		return c.sameBytes(a, b)
	case js.BrandDate:
		getTime := c.rt.Intrinsic("Date.prototype.getTime")
		return c.rt.Call(getTime, a).SameAs(c.rt.Call(getTime, b))
	case js.BrandRegExp:
		return c.alike(a, b, "source", "flags", "lastIndex")
	case js.BrandBoxed:
		return js.Unbox(a).SameAs(js.Unbox(b))
	case js.BrandError:
		return c.sameError(a, b)
	case js.BrandWeakMap, js.BrandWeakSet, js.BrandPromise:
		return false // what they hold cannot be seen
	}
	if !js.IsString(tag) {
		return true
	}
	switch isError := c.rt.InstanceOf(a, c.rt.Intrinsic("Error")); {
	case isError != c.rt.InstanceOf(b, c.rt.Intrinsic("Error")):
		return false
	case isError:
		return c.sameError(a, b)
	case tag.String() == "URL":
		return c.alike(a, b, "href")
	case tag.String() == "KeyObject" && js.IsFunction(js.Get(a, "equals")):
		return c.rt.Invoke(a, "equals", b).ToBoolean()
	case tag.String() == "CryptoKey" && js.Has(a, "usages"):
		keys := js.AsObject(js.Get(c.rt.Require("crypto"), "KeyObject"))
		return c.alike(a, b, "extractable", "algorithm", "usages") && c.equal(c.rt.Invoke(keys, "from", a), c.rt.Invoke(keys, "from", b))
	}
	return true
}

func (c *comparison) alike(a, b *js.Object, names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !c.equal(js.Get(a, name), js.Get(b, name)) })
}

func (c *comparison) sameError(a, b *js.Object) bool {
	for _, name := range [...]string{"message", "name", "cause", "errors"} {
		if own, _ := js.Own(b, name); own.Attributes&js.Enumerable != 0 {
			continue // it is compared as a property
		}
		expected := js.Get(b, name)
		unasked := c.mode == Partial && (expected == js.Undefined || name == "message" && expected.StrictEquals(js.Str("")))
		if !unasked && !c.equal(js.Get(a, name), expected) {
			return false
		}
	}
	return js.HasOwn(a, "cause") == js.HasOwn(b, "cause") || c.mode == Partial && !js.HasOwn(b, "cause")
}

func (c *comparison) sameBytes(a, b *js.Object) bool {
	actual, _ := js.Bytes(a)
	expected, _ := js.Bytes(b)
	switch {
	case c.mode == Partial:
		return holdsInOrder(len(actual), len(expected), func(i, j int) bool { return actual[i] == expected[j] })
	case c.mode == Loose && strings.HasPrefix(js.TypedArrayName(a), "Float"):
		return slices.EqualFunc(js.Elements(a), js.Elements(b), js.Value.StrictEquals)
	}
	return bytes.Equal(actual, expected)
}

// holdsInOrder reports whether m expected items can be found, in order, among n actual ones.
func holdsInOrder(n, m int, equal func(actual, expected int) bool) bool {
	found := 0
	for i := 0; found < m && n-i >= m-found; i++ {
		if equal(i, found) {
			found++
		}
	}
	return found == m
}

func isIndex(key js.Value) bool {
	n, err := strconv.ParseUint(key.String(), 10, 32)
	return err == nil && js.IsString(key) && n < math.MaxUint32 && strconv.FormatUint(n, 10) == key.String()
}

// element returns nil for a hole.
func element(array *js.Object, i int) js.Value {
	if v := js.At(array, i); v != js.Undefined || js.HasOwn(array, js.KeyOf(js.Int(i))) {
		return v
	}
	return nil
}

// elementsFrom returns an array's values from an index on, without its holes, and where they are.
func elementsFrom(array *js.Object, first int) (values, indexes []js.Value) {
	for _, key := range js.Keys(array, false) {
		if isIndex(key) && key.ToInteger() >= int64(first) {
			values, indexes = append(values, js.Get(array, js.KeyOf(key))), append(indexes, key)
		}
	}
	return values, indexes
}

// present returns an array's values without its holes.
func present(array *js.Object) (values []js.Value) {
	for i := range js.Length(array) {
		v := element(array, i)
		if v == nil {
			rest, _ := elementsFrom(array, i)
			return append(values, rest...)
		}
		values = append(values, v)
	}
	return values
}

func (c *comparison) sameElements(a, b *js.Object) bool {
	length := js.Length(a)
	if !c.enough(length, js.Length(b)) {
		return false
	}
	if c.mode == Partial {
		actual, expected := present(a), present(b)
		return holdsInOrder(len(actual), len(expected), func(i, j int) bool { return c.equal(actual[i], expected[j]) })
	}
	for i := range length {
		actual, expected := element(a, i), element(b, i)
		if actual == nil || expected == nil {
			return c.sameSparse(a, b, i)
		} else if !c.equal(actual, expected) {
			return false
		}
	}
	return true
}

// sameSparse compares two arrays from a hole on. Their lengths may be far more than what they hold.
func (c *comparison) sameSparse(a, b *js.Object, hole int) bool {
	actual, actualIndexes := elementsFrom(a, hole)
	expected, expectedIndexes := elementsFrom(b, hole)
	return slices.EqualFunc(actualIndexes, expectedIndexes, js.Value.StrictEquals) && slices.EqualFunc(actual, expected, c.equal)
}

// enough reports whether the actual side has the right number of things.
func (c *comparison) enough(actual, expected int) bool {
	return actual == expected || c.mode == Partial && actual > expected
}

// appendNames appends the enumerable keys that are not elements.
func (c *comparison) appendNames(keys []js.Key, o *js.Object, kind js.Brand) []js.Key {
	var which js.Listing
	if c.mode != Loose {
		which = js.WithSymbols
	}
	switch {
	case kind == js.BrandArray && js.BrandOf(o) == js.BrandProxy:
		return append(keys, slices.DeleteFunc(js.AppendKeys(nil, o, which), func(key js.Key) bool { return isIndex(key.Value()) })...)
	case kind == js.BrandArray || kind == js.BrandTypedArray:
		which |= js.WithoutIndexes
	}
	return js.AppendKeys(keys, o, which)
}

func (c *comparison) sameProperties(a, b *js.Object, kind js.Brand) bool {
	first := len(c.keys)
	c.keys = c.appendNames(c.keys, b, kind)
	keys := c.keys[first:]
	if c.mode != Partial {
		c.keys = c.appendNames(c.keys, a, kind)
	}
	equal := c.mode == Partial || len(c.keys)-first == 2*len(keys)
	for i := 0; equal && i < len(keys); i++ {
		equal = c.sameProperty(a, b, keys[i])
	}
	c.keys = c.keys[:first]
	return equal
}

func (c *comparison) sameProperty(a, b *js.Object, key js.Key) bool {
	own := js.Find(a, key)
	if !own.Enumerable() {
		return false
	}
	actual := own.Value()
	if actual == nil {
		actual = js.Get(a, key)
	}
	return c.equal(actual, js.Get(b, key))
}
