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
	{"toExponential() precision must be between 0 and 100", "toExponential() argument must be between 0 and 100"},
	{"[object Object] is not extensible", "#<Object> is not extensible"},
	{"* on incompatible receiver [object Map]", "* on incompatible receiver #<Map>"},
	{"* on incompatible receiver [object Set]", "* on incompatible receiver #<Set>"},
	{"Method TypedArray.prototype.*", "this is not a typed array."},
	{"offset should be >= 0", "offset is out of bounds"},
	{"size is NaN", "The .size property is NaN"},
	{"length is not writable", "Cannot assign to read only property 'length' of object '[object Array]'"},
	{"iterator.next is missing or not a function", "undefined is not a function"},
	{"Cannot write private member * from an object whose class did not declare it", "Cannot write private member * to an object whose class did not declare it"},
	{"Invalid property descriptor. Cannot both specify accessors and a value or writable attribute",
		"Invalid property descriptor. Cannot both specify accessors and a value or writable attribute, #<Object>"},
	{"Proxy already revoked", "Cannot perform an operation on a proxy that has been revoked"},
}

// rewordedAnywhere returns "" for a message that V8 has too, or that is not goja's.
func rewordedAnywhere(text string) string {
	for _, pair := range wordings {
		if first := pair[0][:1]; first != "*" && !strings.HasPrefix(text, first) {
			continue
		}
		before, after, variable := strings.Cut(pair[0], "*")
		middle, begins := strings.CutPrefix(text, before)
		if middle, ends := strings.CutSuffix(middle, after); begins && ends && (variable || middle == "") {
			return strings.Replace(pair[1], "*", strings.NewReplacer("[object Object]", "#<Object>", "[object process]", "#<process>").Replace(middle), 1)
		}
	}
	return ""
}

func isOneOf(word, words string) bool { return strings.Contains(" "+words+" ", " "+word+" ") }

// ownerOf names the standard object that holds a built-in function, among those whose errors say so.
func (r *Realm) ownerOf(function *Object) string {
	for _, owner := range [...]string{"Array.prototype", "String.prototype", "Object", "Reflect", "Set.prototype"} {
		if AsObject(dataProperty(r.Intrinsic(owner), nameOfFunction(function))) == function {
			return owner
		}
	}
	return ""
}

// rewordedIn words an error by the built-in that is making it.
func (r *Realm) rewordedIn(function *Object, text string, c Call) string {
	builtin := nameOfFunction(function)
	if builtin == "call" && IsFunction(c.This) && implOf(AsObject(c.This)).tab.gojas() == tabs.function { // which has no frame of its own
		return r.rewordedIn(AsObject(c.This), text, Call{This: c.Argument(0), Arguments: Rest(c, 1)})
	}
	shown, notAnObject := strings.CutPrefix(text, "Value is not an object: ")
	nullish := text == "Cannot convert undefined or null to object" || text == "Value is not object coercible"
	switch {
	case nullish && IsNullish(c.This) && strings.HasSuffix(r.ownerOf(function), ".prototype"), nullish && builtin == "groupBy" && r.ownerOf(function) != "":
		return r.ownerOf(function) + "." + builtin + " called on null or undefined"
	case text == "value is not an Object" && r.ownerOf(function) == "Set.prototype":
		return "Set.prototype." + builtin + " argument must be an object"
	case text == "ArrayBuffer is detached" && BrandOf(c.This) == BrandTypedArray:
		return "Cannot perform %TypedArray%.prototype." + builtin + " on a detached ArrayBuffer"
	case text == "Constructor TypedArray requires 'new'":
		return "Constructor " + builtin + " requires 'new'"
	case text == "" && BrandOf(c.This) == BrandArray && r.ownerOf(function) == "Array.prototype":
		return "Cannot assign to read only property '0' of object '[object Array]'"
	case strings.HasPrefix(text, "Cannot delete property '") && BrandOf(c.This) == BrandArray:
		property, _, _ := strings.Cut(text, " of ")
		return property + " of [object Array]"
	case builtin == "with" && strings.HasPrefix(text, "Invalid index "):
		return "Invalid index : " + Describe(c.Argument(0))
	case builtin == "BigInt" && IsNumber(c.Argument(0)):
		return "The number " + Describe(c.Argument(0)) + " cannot be converted to a BigInt because it is not an integer"
	case builtin == "Promise" && !IsFunction(c.Argument(0)) && notAnObject:
		return "Promise resolver " + shown + " is not a function"
	case text == "object is not iterable" && len(c.Arguments) > 0 || nullish && isOneOf(builtin, "from all allSettled any race AggregateError"):
		return typed(c.Argument(0)) + " is not iterable (cannot read property Symbol(Symbol.iterator))"
	case !notAnObject:
	case builtin == "Map" || builtin == "WeakMap" || builtin == "fromEntries":
		return "Iterator value " + shown + " is not an entry object"
	case builtin == "apply":
		return "CreateListFromArrayLike called on non-object"
	case builtin == "construct" && AsObject(c.Argument(0)) == nil:
		return shown + " is not a constructor"
	case AsObject(c.Argument(0)) == nil && r.ownerOf(function) == "Reflect":
		return "Reflect." + builtin + " called on non-object"
	case builtin == "then":
		return "Method Promise.prototype.then called on incompatible receiver " + shown
	case isOneOf(builtin, "map forEach filter find findIndex findLast findLastIndex some every reduce reduceRight flatMap"):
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
