package bind

import (
	"fmt"
	"math"
	"slices"
	"strings"

	js "github.com/gonode/gonode/runtime/engine"
)

// CheckString requires a string.
func (r *Realm) CheckString(v js.Value, name string) string {
	if !js.IsString(v) {
		panic(r.InvalidArgType(name, v, "string"))
	}
	return js.ToString(v)
}

// CheckBool requires a boolean.
func (r *Realm) CheckBool(v js.Value, name string) bool {
	if !js.IsBoolean(v) {
		panic(r.InvalidArgType(name, v, "boolean"))
	}
	return v == js.True
}

// CheckFunction requires a function.
func (r *Realm) CheckFunction(v js.Value, name string) *js.Object {
	if !js.IsFunction(v) {
		panic(r.InvalidArgType(name, v, "Function"))
	}
	return js.AsObject(v)
}

// CheckObject requires an object that is not an array or a function.
func (r *Realm) CheckObject(v js.Value, name string) *js.Object {
	if !js.IsObject(v) || js.IsArray(v) {
		panic(r.InvalidArgType(name, v, "Object"))
	}
	return js.AsObject(v)
}

// CheckOptions is CheckObject that allows undefined, for which it returns nil. js.Get reads nil as
// an empty object.
func (r *Realm) CheckOptions(v js.Value, name string) *js.Object {
	if v == js.Undefined {
		return nil
	}
	return r.CheckObject(v, name)
}

// BoolOption returns options[key], which must be a boolean, or fallback if it is undefined.
func (r *Realm) BoolOption(options *js.Object, key string, fallback bool) bool {
	if v := js.Get(options, key); v != js.Undefined {
		return r.CheckBool(v, "options."+key)
	}
	return fallback
}

// CheckArray requires an array, and returns its elements.
func (r *Realm) CheckArray(v js.Value, name string) []js.Value {
	if !js.IsArray(v) {
		panic(r.InvalidArgType(name, v, "Array"))
	}
	return js.Elements(js.AsObject(v))
}

// CheckStrings requires an array of strings.
func (r *Realm) CheckStrings(v js.Value, name string) []string {
	elements := r.CheckArray(v, name)
	texts := make([]string, len(elements))
	for i, element := range elements {
		texts[i] = r.CheckString(element, fmt.Sprintf("%s[%d]", name, i))
	}
	return texts
}

// CheckNumber requires a number, which may be NaN.
func (r *Realm) CheckNumber(v js.Value, name string) float64 {
	if !js.IsNumber(v) {
		panic(r.InvalidArgType(name, v, "number"))
	}
	return v.ToFloat()
}

// CheckNumberIn requires a number from low to high. An infinite bound is no bound.
func (r *Realm) CheckNumberIn(v js.Value, name string, low, high float64) float64 {
	n := r.CheckNumber(v, name)
	if n >= low && n <= high {
		return n
	}
	var rules []string
	if !math.IsInf(low, 0) {
		rules = append(rules, ">= "+js.Num(low).String())
	}
	if !math.IsInf(high, 0) {
		rules = append(rules, "<= "+js.Num(high).String())
	}
	panic(r.OutOfRange(name, strings.Join(rules, " && "), v))
}

// CheckInteger requires an integer from low to high. Node's widest bounds are ±js.MaxSafeInteger.
func (r *Realm) CheckInteger(v js.Value, name string, low, high int) int {
	n := r.CheckNumber(v, name)
	if !isInteger(n) {
		panic(r.OutOfRange(name, "an integer", v))
	}
	if n < float64(low) || n > float64(high) {
		panic(r.OutOfRange(name, fmt.Sprintf(">= %d && <= %d", low, high), v))
	}
	return int(n)
}

// CheckInt32 requires an integer that fits in 32 bits with a sign.
func (r *Realm) CheckInt32(v js.Value, name string) int {
	return r.CheckInteger(v, name, math.MinInt32, math.MaxInt32)
}

// CheckUint32 requires an integer that fits in 32 bits without a sign.
func (r *Realm) CheckUint32(v js.Value, name string) int {
	return r.CheckInteger(v, name, 0, math.MaxUint32)
}

// IsInteger returns Number.isInteger(v).
func IsInteger(v js.Value) bool { return js.IsNumber(v) && isInteger(v.ToFloat()) }

func isInteger(n float64) bool { return n == math.Trunc(n) && !math.IsInf(n, 0) }

// CheckOneOf requires one of some strings.
func (r *Realm) CheckOneOf(v js.Value, name string, allowed ...string) string {
	if !js.IsString(v) || !slices.Contains(allowed, v.String()) {
		panic(r.InvalidArgValue(name, v, "must be one of: '"+strings.Join(allowed, "', '")+"'"))
	}
	return v.String()
}

// CheckBytes requires a typed array or a DataView, and returns its memory without a copy.
func (r *Realm) CheckBytes(v js.Value, name string) []byte {
	if !js.IsView(v) {
		panic(r.InvalidArgType(name, v, "Buffer", "TypedArray", "DataView"))
	}
	data, _ := js.Bytes(v)
	return data
}

// CheckSignal requires an AbortSignal or undefined, for which it returns nil.
func (r *Realm) CheckSignal(v js.Value, name string) *js.Object {
	if v != js.Undefined && (!js.IsObject(v) || !js.Has(js.AsObject(v), "aborted")) {
		panic(r.InvalidArgType(name, v, "AbortSignal"))
	}
	return js.AsObject(v)
}

// CheckFileMode requires an unsigned 32-bit integer, or a string of octal digits.
func (r *Realm) CheckFileMode(v js.Value, name string) int {
	if js.IsString(v) {
		if text := v.String(); text == "" || strings.Trim(text, "01234567") != "" {
			panic(r.InvalidArgValue(name, v, "must be a 32-bit unsigned integer or an octal string"))
		}
		v = js.Str("0o" + v.String()).ToNumber()
	}
	return r.CheckUint32(v, name)
}
