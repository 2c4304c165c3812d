package bind

import (
	"fmt"
	"math"
	"slices"
	"strings"

	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
)

// coded marks the prototypes of Node's own errors, which show their code beside their name.
type coded bool

func codedHeader(err *js.Object) (string, bool) {
	if !js.State[coded](err.Prototype()) {
		return "", false
	}
	return describeCoded(err), true
}

func describeCoded(err *js.Object) string {
	return fmt.Sprintf("%s [%s]: %s", js.Get(err, "name"), js.Get(err, "code"), js.Get(err, "message"))
}

// CodedError returns one of Node's own errors, of a built-in class such as "SyntaxError". With no
// args, the message is taken as it is.
func (r *Realm) CodedError(class, code, message string, args ...any) *js.Object {
	if len(args) > 0 {
		message = fmt.Sprintf(message, args...)
	}
	err := r.NewError(class, message)
	js.SetPrototype(err, r.codedPrototype(class))
	js.Put(err, "code", js.Str(code))
	return err
}

func (r *Realm) codedPrototype(class string) *js.Object {
	if r.codedPrototypes[class] == nil {
		if r.codedPrototypes == nil {
			r.codedPrototypes = map[string]*js.Object{}
		}
		proto := r.On(js.Attach(r.Create(r.Intrinsic(class+".prototype")), coded(true))).With(js.Hidden)
		proto.Value("constructor", r.Intrinsic(class))
		proto.Method("toString", 0, func(c js.Call) js.Value { return js.Str(describeCoded(js.AsObject(c.This))) })
		r.codedPrototypes[class] = proto.Object
	}
	return r.codedPrototypes[class]
}

// Error returns a coded Error.
func (r *Realm) Error(code, message string, args ...any) *js.Object {
	return r.CodedError("Error", code, message, args...)
}

// TypeError returns a coded TypeError.
func (r *Realm) TypeError(code, message string, args ...any) *js.Object {
	return r.CodedError("TypeError", code, message, args...)
}

// RangeError returns a coded RangeError.
func (r *Realm) RangeError(code, message string, args ...any) *js.Object {
	return r.CodedError("RangeError", code, message, args...)
}

// PlainError returns an error that has a code but does not show it beside its name, as those from
// Node's native layer do.
func (r *Realm) PlainError(class, code, message string) *js.Object {
	err := r.NewError(class, message)
	js.Put(err, "code", js.Str(code))
	return err
}

// AbortError returns the error of an operation that a signal stopped. cause may be nil.
func (r *Realm) AbortError(cause js.Value) *js.Object {
	class, fresh := js.Local[abortErrorClass](r.Realm)
	if fresh {
		class.Class = r.NewClass(ClassSpec{Name: "AbortError", Extends: r.Intrinsic("Error")})
	}
	err := r.ConstructAs(r.Intrinsic("Error"), class.Constructor, js.Str("The operation was aborted"))
	if cause != nil {
		js.Define(err, "cause", cause, js.Hidden)
	}
	js.Put(err, "code", js.Str("ABORT_ERR"))
	js.Put(err, "name", js.Str("AbortError"))
	return err
}

type abortErrorClass struct{ *Class }

// Unsupported returns the error for an API that gonode does not have.
func (r *Realm) Unsupported(api string) *js.Object {
	return r.Error("ERR_FEATURE_UNAVAILABLE_ON_PLATFORM", "%s is not supported by gonode", api)
}

// InvalidThis returns ERR_INVALID_THIS.
func (r *Realm) InvalidThis(class string) *js.Object {
	return r.TypeError("ERR_INVALID_THIS", `Value of "this" must be of type %s`, class)
}

// MissingArgs returns ERR_MISSING_ARGS.
func (r *Realm) MissingArgs(names ...string) *js.Object {
	noun := "argument"
	if len(names) > 1 {
		noun = "arguments"
	}
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = `"` + name + `"`
	}
	return r.TypeError("ERR_MISSING_ARGS", "The %s %s must be specified", List(quoted, "and"), noun)
}

// InvalidArgType returns ERR_INVALID_ARG_TYPE. Each expected thing is a type ("string", "Object",
// "Function"), a class ("Buffer") or other words ("null", "a valid path").
func (r *Realm) InvalidArgType(name string, got js.Value, expected ...string) *js.Object {
	subject := fmt.Sprintf(`"%s" %s`, name, role(name))
	if strings.HasSuffix(name, " argument") {
		subject = name
	}
	return r.TypeError("ERR_INVALID_ARG_TYPE", "The %s must be %s. Received %s", subject, expectation(expected), r.Describe(got))
}

func role(name string) string {
	if strings.Contains(name, ".") {
		return "property"
	}
	return "argument"
}

func expectation(expected []string) string {
	var types, classes, others, parts []string
	for _, e := range expected {
		switch {
		case slices.Contains([]string{"string", "function", "Function", "number", "object", "Object", "boolean", "bigint", "symbol"}, e):
			types = append(types, strings.ToLower(e))
		case e[0] >= 'A' && e[0] <= 'Z' && !strings.ContainsAny(e, " -.<"):
			classes = append(classes, e)
		default:
			others = append(others, e)
		}
	}
	if at := slices.Index(types, "object"); at >= 0 && len(classes) > 0 {
		types, classes = slices.Delete(types, at, at+1), append(classes, "Object")
	}
	if len(types) == 1 {
		parts = append(parts, "of type "+types[0])
	} else if len(types) > 1 {
		parts = append(parts, "one of type "+List(types, "or"))
	}
	if len(classes) > 0 {
		parts = append(parts, "an instance of "+List(classes, "or"))
	}
	switch {
	case len(others) > 1:
		parts = append(parts, "one of "+List(others, "or"))
	case len(others) == 1 && strings.ToLower(others[0]) != others[0]:
		parts = append(parts, "an "+others[0])
	default:
		parts = append(parts, others...)
	}
	return strings.Join(parts, " or ")
}

// List joins words as a sentence does: "a or b", "a, b, or c".
func List(words []string, conjunction string) string {
	if len(words) <= 2 {
		return strings.Join(words, " "+conjunction+" ")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + ", " + conjunction + " " + words[last]
}

// Describe says what a value is, for the "Received …" of an error.
func (r *Realm) Describe(v js.Value) string {
	o := js.AsObject(v)
	switch {
	case js.IsNullish(v):
		return v.String()
	case js.IsFunction(v):
		return "function " + js.Get(o, "name").String()
	case o != nil:
		if constructor := js.AsObject(js.Get(o, "constructor")); js.Has(constructor, "name") {
			return "an instance of " + js.Get(constructor, "name").String()
		}
		return inspect.Depth(r.Realm, v, -1)
	case js.IsString(v):
		s := v.(js.String)
		if s.Length() > 28 {
			s = s.Substring(0, 25).Concat(js.Str("..."))
		}
		if text := js.ToString(s); !strings.Contains(text, "'") {
			return "type string ('" + text + "')"
		}
		return "type string (" + js.ToString(r.Call(r.Intrinsic("JSON.stringify"), js.Undefined, s)) + ")"
	}
	return "type " + js.TypeOf(v) + " (" + r.Inspect(v) + ")"
}

// Inspect returns util.inspect(v).
func (r *Realm) Inspect(v js.Value) string { return inspect.Value(r.Realm, v) }

// InvalidArgValue returns ERR_INVALID_ARG_VALUE. The reason is "is invalid", "must be …" or the like.
func (r *Realm) InvalidArgValue(name string, got js.Value, reason string) *js.Object {
	return r.invalidArgValue("TypeError", name, got, reason)
}

// InvalidArgRange is InvalidArgValue as a RangeError.
func (r *Realm) InvalidArgRange(name string, got js.Value, reason string) *js.Object {
	return r.invalidArgValue("RangeError", name, got, reason)
}

func (r *Realm) invalidArgValue(class, name string, got js.Value, reason string) *js.Object {
	shown := js.Str(r.Inspect(got))
	if shown.Length() > 128 {
		shown = shown.Substring(0, 128).Concat(js.Str("..."))
	}
	return r.CodedError(class, "ERR_INVALID_ARG_VALUE", "The %s '%s' %s. Received %s", role(name), name, reason, shown)
}

// OutOfRange returns ERR_OUT_OF_RANGE. The rule is "an integer", ">= 0" or the like.
func (r *Realm) OutOfRange(name, rule string, got js.Value) *js.Object {
	shown := r.Inspect(got)
	if digits, isBigInt := strings.CutSuffix(shown, "n"); isBigInt && js.IsBigInt(got) {
		if math.Abs(js.Str(digits).ToFloat()) > 1<<32 {
			shown = groupDigits(digits) + "n"
		}
	} else if js.IsNumber(got) && isInteger(got.ToFloat()) && math.Abs(got.ToFloat()) > 1<<32 {
		shown = groupDigits(shown)
	}
	return r.RangeError("ERR_OUT_OF_RANGE", `The value of "%s" is out of range. It must be %s. Received %s`, name, rule, shown)
}

func groupDigits(number string) string {
	for at := len(number) - 3; at > 0 && number[at-1] != '-'; at -= 3 {
		number = number[:at] + "_" + number[at:]
	}
	return number
}
