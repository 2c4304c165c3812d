// Package assert is node:assert and node:assert/strict.
package assert

import (
	"slices"
	"strings"

	"github.com/gonode/gonode/modules/util/deepequal"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A module is one runtime's node:assert.
type module struct {
	rt         *runtime.Runtime
	errorClass *js.Object
	exports    *js.Object
	warnedFail bool
}

// Exports returns the exports of node:assert.
func Exports(rt *runtime.Runtime) js.Value { return runtime.Use(rt, (*module).load).exports }

// StrictExports returns the exports of node:assert/strict.
func StrictExports(rt *runtime.Runtime) js.Value { return js.Get(js.AsObject(Exports(rt)), "strict") }

// settings are the options of an instance of Assert.
type settings struct {
	diff          js.Value
	skipPrototype bool
}

// A check is one call of an assertion.
type check struct {
	*module
	js.Call
	settings
	name     string
	function *js.Object // where the error's stack starts
}

type assertion struct {
	name   string
	length int
	run    func(check) js.Value
}

func assertions() []assertion {
	deep := func(mode deepequal.Mode) func(check, js.Value, js.Value) bool {
		return func(c check, actual, expected js.Value) bool {
			if mode == deepequal.Strict && c.skipPrototype {
				return deepequal.Equal(c.rt, deepequal.StrictNoClasses, actual, expected)
			}
			return deepequal.Equal(c.rt, mode, actual, expected)
		}
	}
	loose := func(_ check, actual, expected js.Value) bool { return deepequal.LooselyEqual(actual, expected) }
	same := func(_ check, actual, expected js.Value) bool { return actual.SameAs(expected) }
	return []assertion{
		{"ok", 0, check.ok},
		{"fail", 5, check.fail},
		comparison("equal", "==", true, loose),
		comparison("notEqual", "!=", false, loose),
		comparison("deepEqual", "deepEqual", true, deep(deepequal.Loose)),
		comparison("notDeepEqual", "notDeepEqual", false, deep(deepequal.Loose)),
		comparison("deepStrictEqual", "deepStrictEqual", true, deep(deepequal.Strict)),
		comparison("notDeepStrictEqual", "notDeepStrictEqual", false, deep(deepequal.Strict)),
		comparison("strictEqual", "strictEqual", true, same),
		comparison("notStrictEqual", "notStrictEqual", false, same),
		comparison("partialDeepStrictEqual", "partialDeepStrictEqual", true, deep(deepequal.Partial)),
		{"match", 3, check.match},
		{"doesNotMatch", 3, check.match},
		{"throws", 1, func(c check) js.Value { return c.afterCall(check.wantError) }},
		{"rejects", 1, func(c check) js.Value { return c.afterPromise(check.wantError) }},
		{"doesNotThrow", 1, func(c check) js.Value { return c.afterCall(check.wantNoError) }},
		{"doesNotReject", 1, func(c check) js.Value { return c.afterPromise(check.wantNoError) }},
		{"ifError", 1, check.ifError},
	}
}

func comparison(name, operator string, want bool, equal func(c check, actual, expected js.Value) bool) assertion {
	return assertion{name, 3, func(c check) js.Value {
		if len(c.Arguments) < 2 {
			panic(c.rt.MissingArgs("actual", "expected"))
		}
		if actual, expected := c.Argument(0), c.Argument(1); equal(c, actual, expected) != want {
			c.throwIfError(c.Argument(2))
			panic(c.newError(actual, expected, operator, c.Argument(2)))
		}
		return js.Undefined
	}}
}

func (m *module) function(a assertion) (function *js.Object) {
	function = m.rt.NewFunction(a.name, a.length, func(call js.Call) js.Value {
		return a.run(check{m, call, js.State[settings](call.This), a.name, function})
	})
	return function
}

func (m *module) load(rt *runtime.Runtime) {
	m.rt = rt
	m.defineError()
	m.exports = m.function(assertion{"ok", 0, check.ok})
	strict := m.function(assertion{"strict", 0, check.ok})
	proto := rt.On(rt.NewObject())
	for _, a := range assertions() {
		proto.Value(a.name, m.function(a))
	}
	class, tracker := m.defineClass(proto), m.defineTracker()
	for _, function := range []*js.Object{m.exports, strict} {
		exports := rt.On(function)
		exports.Value("AssertionError", m.errorClass)
		exports.Value("CallTracker", tracker)
		for _, name := range js.Keys(proto.Object, false) {
			exports.Value(name.String(), js.Get(proto.Object, js.KeyOf(name)))
		}
		exports.Value("ok", m.exports)
		exports.Value("strict", strict)
		exports.Value("Assert", class)
	}
	makeStrict(strict)
}

func makeStrict(o *js.Object) {
	for _, loose := range []string{"equal", "deepEqual", "notEqual", "notDeepEqual"} {
		js.Set(o, loose, js.Get(o, strings.NewReplacer("equal", "strictEqual", "Equal", "StrictEqual").Replace(loose)))
	}
}

func (m *module) defineClass(proto bind.Props) *js.Object {
	rt := m.rt
	class := rt.NewConstructor("Assert", 1, func(js.Call) js.Value {
		panic(rt.TypeError("ERR_CONSTRUCT_CALL_REQUIRED", "Class constructor Assert cannot be invoked without `new`"))
	}, func(args []js.Value, newTarget *js.Object) *js.Object {
		this, options := rt.Create(js.PrototypeFor(newTarget, proto.Object)), js.AsObject(js.Call{Arguments: args}.Argument(0))
		s := settings{diff: js.Get(options, "diff"), skipPrototype: js.Get(options, "skipPrototype").ToBoolean()}
		if s.diff != js.Undefined {
			rt.CheckOneOf(s.diff, "options.diff", "simple", "full")
		}
		js.Put(js.Attach(this, s), "AssertionError", m.errorClass)
		if !js.Has(options, "strict") || js.Get(options, "strict").ToBoolean() {
			makeStrict(this)
		}
		return this
	})
	js.Define(class, "prototype", proto.Object, js.Writable)
	js.Define(proto.Object, "constructor", class, js.Hidden)
	return class
}

func (c check) newError(actual, expected js.Value, operator string, message js.Value) *js.Object {
	return c.report(c.errorClass, failure{actual: actual, expected: expected, operator: js.Str(operator), message: message, diff: c.diff, above: c.function})
}

// failed returns an error that has the script's message or, failing that, the given one.
func (c check) failed(actual, expected js.Value, operator string, message js.Value, generate func() string) *js.Object {
	if message.ToBoolean() {
		return c.newError(actual, expected, operator, message)
	}
	err := c.newError(actual, expected, operator, js.Str(generate()))
	js.Set(err, "generatedMessage", js.True)
	return err
}

// throwIfError throws the message of a failed assertion if that is itself an error.
func (c check) throwIfError(message js.Value) {
	if c.isError(message) {
		panic(message)
	}
}

func (c check) ok() js.Value {
	value, message := c.Argument(0), c.Argument(1)
	if value.ToBoolean() {
		return js.Undefined
	}
	c.throwIfError(message)
	generated := js.IsNullish(message)
	if len(c.Arguments) == 0 {
		message = js.Str("No value argument passed to `assert.ok()`")
	} else if generated {
		if source := c.source(); source != "" {
			message = js.Str("The expression evaluated to a falsy value:\n\n  " + source + "\n")
		}
	}
	err := c.newError(value, js.True, "==", message)
	js.Set(err, "generatedMessage", js.Bool(generated))
	panic(err)
}

func (c check) fail() js.Value {
	if len(c.Arguments) <= 1 {
		if c.throwIfError(c.Argument(0)); js.IsNullish(c.Argument(0)) {
			panic(c.failed(c.Argument(0), js.Undefined, "fail", js.Undefined, func() string { return "Failed" }))
		}
		panic(c.newError(js.Undefined, js.Undefined, "fail", c.Argument(0)))
	}
	if !c.warnedFail {
		c.warnedFail = true
		c.rt.Warn("assert.fail() with more than one argument is deprecated. Please use assert.strictEqual() instead or only pass a message.",
			"DeprecationWarning", "DEP0094")
	}
	c.throwIfError(c.Argument(2))
	operator := js.ToString(js.Or(c.Argument(3), js.Str("fail")))
	if len(c.Arguments) == 2 {
		operator = "!="
	}
	if js.IsFunction(c.Argument(4)) {
		c.function = js.AsObject(c.Argument(4))
	}
	panic(c.newError(c.Argument(0), c.Argument(1), operator, c.Argument(2)))
}

func (m *module) matches(pattern, text js.Value) bool {
	return m.rt.Call(m.rt.Intrinsic("RegExp.prototype.exec"), pattern, text) != js.Null
}

func (m *module) mismatch(pattern, text js.Value) string {
	return "The input did not match the regular expression " + m.rt.Inspect(pattern) + ". Input:\n\n" + m.rt.Inspect(text) + "\n"
}

func (c check) match() js.Value {
	text, pattern, want := c.Argument(0), c.Argument(1), c.name == "match"
	if js.BrandOf(pattern) != js.BrandRegExp {
		panic(c.rt.InvalidArgType("regexp", pattern, "RegExp"))
	}
	if js.IsString(text) && c.matches(pattern, text) == want {
		return js.Undefined
	}
	c.throwIfError(c.Argument(2))
	panic(c.failed(text, pattern, c.name, c.Argument(2), func() string {
		if !js.IsString(text) {
			return `The "string" argument must be of type string. Received type ` + js.TypeOf(text) + " (" + c.rt.Inspect(text) + ")"
		}
		if want {
			return c.mismatch(pattern, text)
		}
		return strings.Replace(c.mismatch(pattern, text), "did not", "was expected to not", 1)
	}))
}

func (c check) ifError() js.Value {
	value := c.Argument(0)
	if js.IsNullish(value) {
		return js.Undefined
	}
	given := js.AsObject(value)
	what := js.Get(given, "message")
	if class := js.AsObject(js.Get(given, "constructor")); !js.IsObject(value) || !js.IsString(what) {
		what = js.Str(c.rt.Inspect(value))
	} else if !what.ToBoolean() && class != nil {
		what = js.Get(class, "name")
	}
	err := c.newError(value, js.Null, "ifError", js.Str("ifError got unwanted exception: "+js.ToString(what)))

	// The stack goes on where the unwanted error was made.
	if stack := js.Get(given, "stack"); js.IsString(stack) {
		if _, frames, found := strings.Cut(js.ToString(stack), "\n    at"); found {
			own, theirs := strings.Split(js.ToString(js.Get(err, "stack")), "\n"), strings.Split("    at"+frames, "\n")
			if shared := slices.IndexFunc(theirs, func(frame string) bool { return slices.Contains(own, frame) }); shared >= 0 {
				own = own[:slices.Index(own, theirs[shared])]
			}
			js.Set(err, "stack", js.Str(strings.Join(append(own, theirs...), "\n")))
		}
	}
	panic(err)
}
