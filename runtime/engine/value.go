package engine

import (
	"math"
	"math/big"
	"strconv"
	"unicode/utf8"
	"unsafe"

	"github.com/dop251/goja"
)

// The types that goja and gonode share.
type (
	// Value is any JavaScript value. It is never nil, unless a function says so.
	Value = goja.Value
	// Object is a JavaScript object or function.
	Object = goja.Object
	// String is a JavaScript string, of UTF-16 code units.
	String = goja.String
	// Symbol is a JavaScript symbol.
	Symbol = goja.Symbol
	// Exception is a thrown value, with the frames where it was thrown.
	Exception = goja.Exception
	// Call holds a function's receiver and arguments. Arguments is a view of goja's stack: clone it
	// to keep it past the call.
	Call = goja.FunctionCall
	// Func is a JavaScript function written in Go.
	Func = func(Call) Value
)

// The constant values. Compare with ==.
var (
	Undefined = goja.Undefined()
	Null      = goja.Null()
	True      = primitives.ToValue(true)
	False     = primitives.ToValue(false)
)

// primitives converts Go values that belong to no realm, for which goja never looks at its runtime.
var primitives *goja.Runtime

// Integer is any of Go's integer types.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// MaxSafeInteger is Number.MAX_SAFE_INTEGER.
const MaxSafeInteger = 1<<53 - 1

// Bool returns a JavaScript boolean.
func Bool(b bool) Value {
	if b {
		return True
	}
	return False
}

// Int returns a JavaScript number.
func Int[T Integer](n T) Value {
	if f := float64(n); f > MaxSafeInteger || f < -MaxSafeInteger {
		return primitives.ToValue(f)
	}
	boxed := any(int64(n)) // Go boxes small numbers without allocating
	return iface{tabs.integer, (*[2]unsafe.Pointer)(unsafe.Pointer(&boxed))[1]}.value()
}

// Num returns a JavaScript number.
func Num(f float64) Value {
	if f != 0 && f == math.Trunc(f) && math.Abs(f) <= MaxSafeInteger {
		return Int(int64(f))
	}
	return primitives.ToValue(f)
}

// BigInt returns a JavaScript bigint, a copy of n.
func BigInt(n *big.Int) Value { return primitives.ToValue(n) }

// Str returns a JavaScript string. s is UTF-8, and each invalid byte becomes U+FFFD.
func Str(s string) String {
	if IsASCII(s) {
		return asciiString(s)
	}
	text, _ := Wide(s)
	return text
}

// ASCII is Str for text that is known to be ASCII.
func ASCII(s string) String { return asciiString(s) }

func asciiValue(s string) Value { return asciiAt(&s) }

// asciiAt returns a string that needs no memory of its own. *s must never change.
func asciiAt(s *string) Value { return iface{tabs.ascii, unsafe.Pointer(s)}.value() }

func asciiString(s string) String { return asciiValue(s).(String) }

// stringOf is the reverse of nameOf.
func stringOf(n name) String {
	if units := n.AsUtf16(); units != nil {
		return unicodeString(units)
	}
	return asciiString(string(n))
}

// unicodeString takes a byte order mark, and then code units of which at least one is not ASCII.
func unicodeString(units []uint16) String {
	return iface{tabs.unicode, unsafe.Pointer(&units)}.value().(String)
}

// IsASCII reports whether no byte of s has its high bit set.
func IsASCII(s string) bool {
	var all uint64
	if len(s) < 8 {
		for i := range len(s) {
			all |= uint64(s[i])
		}
		return all < utf8.RuneSelf
	}
	all = word(s[len(s)-8:]) // which may overlap the others
	for ; len(s) > 32 && all&0x8080808080808080 == 0; s = s[32:] {
		all |= word(s) | word(s[8:]) | word(s[16:]) | word(s[24:])
	}
	for ; len(s) > 8 && all&0x8080808080808080 == 0; s = s[8:] {
		all |= word(s)
	}
	return all&0x8080808080808080 == 0
}

// CopyASCII returns a string of bytes that are all ASCII.
func CopyASCII(text []byte) String {
	switch n := len(text); { // each size fills one of Go's classes of allocation
	case n <= 16:
		return withText[[16]byte](text)
	case n <= 32:
		return withText[[32]byte](text)
	case n <= 48:
		return withText[[48]byte](text)
	case n <= 64:
		return withText[[64]byte](text)
	case n <= 96:
		return withText[[96]byte](text)
	}
	return asciiString(string(text))
}

// withText makes a string in one allocation, with its text.
func withText[Room any](text []byte) String {
	both := new(struct {
		header string
		room   Room
	})
	room := unsafe.Slice((*byte)(unsafe.Pointer(&both.room)), unsafe.Sizeof(both.room))
	both.header = unsafe.String(&room[0], copy(room, text))
	return asciiAt(&both.header).(String)
}

func word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// Contents returns a string's own storage, which must not be changed: its code units, or, when
// units is nil, its ASCII text.
func Contents(s String) (ascii string, units []uint16) {
	if i := (*iface)(unsafe.Pointer(&s)); i.tab.typ == tabs.unicode.typ {
		return "", (*(*[]uint16)(i.data))[1:]
	} else if i.tab.typ == tabs.ascii.typ {
		return *(*string)(i.data), nil
	}
	raw := nameOf(s)
	if units = raw.AsUtf16(); units != nil {
		return "", units[1:]
	}
	return string(raw), nil
}

func nameOf(v Value) name {
	i := ifaceOf(v)
	if i.tab == tabs.ascii {
		return *(*name)(i.data)
	}
	return valueToName.on(i)(i.data)
}

// ToJSString converts as a template literal does, so a symbol throws.
func ToJSString(v Value) String {
	if s, ok := v.(String); ok {
		return s // goja would box it again
	}
	i := ifaceOf(v)
	return valueToString.on(i)(i.data)
}

// ToString is ToJSString as UTF-8. A lone surrogate becomes U+FFFD.
func ToString(v Value) string {
	if i := ifaceOf(v); i.tab == tabs.ascii {
		return *(*string)(i.data)
	}
	ascii, units := Contents(ToJSString(v))
	if units == nil {
		return ascii
	}
	text := AppendUTF8(make([]byte, 0, len(units)+len(units)/2), units)
	return unsafe.String(unsafe.SliceData(text), len(text))
}

// AppendNumber appends String(v) for a number.
func AppendNumber(text []byte, v Value) []byte {
	i := ifaceOf(v)
	if i.tab == tabs.integer {
		return strconv.AppendInt(text, *(*int64)(i.data), 10)
	}
	if f := *(*float64)(i.data); math.Abs(f) >= 1e-6 && math.Abs(f) < 1e21 {
		return strconv.AppendFloat(text, f, 'f', -1, 64)
	}
	return append(text, v.String()...)
}

// ToNumber converts as unary plus does, so a symbol or a bigint throws.
func ToNumber(v Value) float64 {
	if IsNumber(v) {
		return v.ToFloat()
	}
	return v.ToNumber().ToFloat()
}

// IsNullish reports whether v is undefined or null.
func IsNullish(v Value) bool { return ifaceOf(v).tab == tabs.undefined || ifaceOf(v).tab == tabs.null }

// IsBoolean reports whether typeof v is "boolean".
func IsBoolean(v Value) bool { return ifaceOf(v).tab == tabs.boolean }

// IsNumber reports whether typeof v is "number".
func IsNumber(v Value) bool {
	tab := ifaceOf(v).tab
	return tab == tabs.integer || tab == tabs.float
}

// IsString reports whether typeof v is "string".
func IsString(v Value) bool {
	switch ifaceOf(v).tab {
	case tabs.ascii:
		return true
	case tabs.integer, tabs.undefined:
		return false
	}
	_, ok := v.(String)
	return ok
}

// IsSymbol reports whether typeof v is "symbol".
func IsSymbol(v Value) bool {
	_, ok := v.(*Symbol)
	return ok
}

// IsBigInt reports whether typeof v is "bigint".
func IsBigInt(v Value) bool { return goja.IsBigInt(v) }

// IsFunction reports whether typeof v is "function".
func IsFunction(v Value) bool {
	o := AsObject(v)
	if o == nil {
		return false
	}
	i := implOf(o)
	switch i.tab {
	case &tables.shaped.itab, &tables.array.itab:
		return false
	case &tables.arrow.itab, &tables.function.itab, &tables.native.itab, &tables.asyncArrow.itab, tabs.function:
		return true
	}
	return typeOf.on(i)(i.data).Length() == len("function")
}

// IsObject reports whether v is an object that is not a function. Null is none.
func IsObject(v Value) bool { return AsObject(v) != nil && !IsFunction(v) }

// AsObject returns v if it is an object or a function, and otherwise nil. v may be nil.
func AsObject(v Value) *Object {
	o, _ := v.(*Object)
	return o
}

// Or returns v, or fallback when v is nil, a nil object or undefined.
func Or(v, fallback Value) Value {
	if i := ifaceOf(v); i.data == nil || i.tab == tabs.undefined {
		return fallback
	}
	return v
}

// TypeOf returns typeof v.
func TypeOf(v Value) string {
	switch {
	case AsObject(v) != nil && IsFunction(v):
		return "function"
	case AsObject(v) != nil || ifaceOf(v).tab == tabs.null:
		return "object"
	case IsString(v):
		return "string"
	case IsNumber(v):
		return "number"
	case IsBoolean(v):
		return "boolean"
	case IsSymbol(v):
		return "symbol"
	case IsBigInt(v):
		return "bigint"
	}
	return "undefined" // also for goja's mark of a name that is not defined
}

// NewSymbol returns Symbol(description).
func NewSymbol(description string) *Symbol { return goja.NewSymbol(description) }

// SymbolFor returns Symbol.for(key).
func (r *Realm) SymbolFor(key string) *Symbol {
	return r.Call(r.Intrinsic("Symbol.for"), Undefined, Str(key)).(*Symbol)
}

// The well-known symbols.
var (
	SymIterator           = goja.SymIterator
	SymAsyncIterator      = goja.SymAsyncIterator
	SymHasInstance        = goja.SymHasInstance
	SymIsConcatSpreadable = goja.SymIsConcatSpreadable
	SymMatch              = goja.SymMatch
	SymMatchAll           = goja.SymMatchAll
	SymReplace            = goja.SymReplace
	SymSearch             = goja.SymSearch
	SymSplit              = goja.SymSplit
	SymSpecies            = goja.SymSpecies
	SymToPrimitive        = goja.SymToPrimitive
	SymToStringTag        = goja.SymToStringTag
	SymDispose            = NewSymbol("Symbol.dispose")
	SymAsyncDispose       = NewSymbol("Symbol.asyncDispose")
)
