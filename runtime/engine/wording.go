package engine

import "strings"

// wordings pairs goja's messages with V8's. A star stands for the same text in both.
var wordings = [...][2]string{
	{"Must call super constructor in derived class before *", "Must call super constructor in derived class before accessing 'this' or returning from derived constructor"},
	{"No initial value", "Reduce of empty array with no initial value"},
	{"Promise self-resolution", "Chaining cycle detected for promise #<Promise>"},
	{"Constructor Promise requires 'new'", "Promise constructor cannot be invoked without 'new'"},
	{"Illegal generator state", "Generator is already running"},
	{"Invalid array or string length", "Invalid array length"},
	{"Value is not object coercible", "Cannot convert undefined or null to object"},
	{"Could not convert * to primitive", "Cannot convert object to primitive value"},
	{"exponent must be positive", "Exponent must be non-negative"},
	{"toFixed() precision must be between 0 and 100", "toFixed() digits argument must be between 0 and 100"},
	{"toPrecision() precision must be between 1 and 100", "toPrecision() argument must be between 1 and 100"},
	{"'ownKeys' on proxy: trap result did not include non-configurable *", "'ownKeys' on proxy: trap result did not include *"},
	{"Cannot delete property *", "Cannot delete property *"},
	{"Value is not callable: *", "* is not a function"},
	{"Not a function: *", "* is not a function"},
	{"Value is not an object: *", "* is not an object"},
	{"Invalid value used as weak map key: *", "Invalid value used as weak map key"},
	{"Invalid value used in weak set: *", "Invalid value used in weak set"},
	{"Method Date.prototype.*", "this is not a Date object."},
	{"Malformed URI", "URI malformed"},
	{"Source is too large", "offset is out of bounds"},
	{"Index * is out of bounds", "Offset is outside the bounds of the DataView"},
	{"Byte length of *", "byte length of *"},
	{"Start offset of *", "start offset of *"},
	{"The normalization form should be one of NFC, NFD, NFKC, NFKD", "The normalization form should be one of NFC, NFD, NFKC, NFKD."},
	{"* on incompatible receiver [object Object]", "* on incompatible receiver #<Object>"},
	{"Cannot delete property * of [object Object]", "Cannot delete property * of #<Object>"},
	{"Proxy already revoked", "Cannot perform an operation on a proxy that has been revoked"},
}

// rewordedAnywhere returns "" for a message that V8 has too, or that is not goja's.
func rewordedAnywhere(text string) string {
	for _, pair := range wordings {
		before, after, variable := strings.Cut(pair[0], "*")
		middle, begins := strings.CutPrefix(text, before)
		if middle, ends := strings.CutSuffix(middle, after); begins && ends && (variable || middle == "") {
			return strings.Replace(pair[1], "*", strings.NewReplacer("[object Object]", "#<Object>", "[object process]", "#<process>").Replace(middle), 1)
		}
	}
	return ""
}

// rewordedIn words an error by the built-in that is making it.
func rewordedIn(builtin, text string, c Call) string {
	shown, notAnObject := strings.CutPrefix(text, "Value is not an object: ")
	switch {
	case builtin == "BigInt" && IsNumber(c.Argument(0)):
		return "The number " + Describe(c.Argument(0)) + " cannot be converted to a BigInt because it is not an integer"
	case builtin == "Promise" && !IsFunction(c.Argument(0)) && notAnObject:
		return "Promise resolver " + shown + " is not a function"
	case text == "object is not iterable" && len(c.Arguments) > 0 || text == "Cannot convert undefined or null to object" && builtin == "from":
		return typed(c.Argument(0)) + " is not iterable (cannot read property Symbol(Symbol.iterator))"
	case !notAnObject:
	case builtin == "Map" || builtin == "WeakMap" || builtin == "fromEntries":
		return "Iterator value " + shown + " is not an entry object"
	case builtin == "apply":
		return "CreateListFromArrayLike called on non-object"
	case builtin == "ownKeys" || builtin == "has" || builtin == "get" && c.Argument(1) != Undefined && AsObject(c.This) != nil:
		return "Reflect." + builtin + " called on non-object"
	case strings.Contains(" map forEach filter find findIndex findLast findLastIndex some every reduce reduceRight flatMap ", " "+builtin+" "):
		return typed(c.Argument(0)) + " is not a function"
	}
	return ""
}

// typed shows a value after its type, as V8 does when it has no source text for it.
func typed(v Value) string {
	switch {
	case v == Undefined || AsObject(v) != nil:
		return TypeOf(v)
	case IsString(v):
		return `string "` + v.String() + `"`
	}
	return TypeOf(v) + " " + Describe(v)
}
