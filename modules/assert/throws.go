package assert

import (
	"slices"

	"github.com/gonode/gonode/modules/util/deepequal"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
)

// afterCall calls the first argument, and judges what it threw, which is nil if it returned.
func (c check) afterCall(judge func(c check, thrown js.Value)) js.Value {
	function := c.rt.CheckFunction(c.Argument(0), "fn")
	c.Arguments = js.Rest(c.Call, 0)
	if thrown := c.rt.Try(func() { c.rt.Call(function, js.Undefined) }); thrown != nil {
		judge(c, thrown.Value())
	} else {
		judge(c, nil)
	}
	return js.Undefined
}

// afterPromise is afterCall for a promise, or for a function that returns one.
func (c check) afterPromise(judge func(c check, thrown js.Value)) js.Value {
	rt, promise := c.rt, c.Argument(0)
	c.Arguments, c.function = js.Rest(c.Call, 0), nil
	return rt.Async(func(result *js.Deferred) {
		if js.IsFunction(promise) {
			if promise = rt.Call(promise, js.Undefined); !isPromise(promise) {
				panic(rt.TypeError("ERR_INVALID_RETURN_VALUE",
					`Expected instance of Promise to be returned from the "promiseFn" function but got %s.`, rt.Describe(promise)))
			}
		} else if !isPromise(promise) {
			panic(rt.InvalidArgType("promiseFn", promise, "Function", "Promise"))
		}
		settled := func(thrown js.Value) {
			rt.Enqueue(func() {
				result.Attempt(func() {
					judge(c, thrown)
					result.Resolve(js.Undefined)
				})
			})
		}
		rt.Await(promise, func(js.Value) { settled(nil) }, settled)
	})
}

func isPromise(v js.Value) bool {
	return js.IsObject(v) && js.IsFunction(js.Get(js.AsObject(v), "then")) && js.IsFunction(js.Get(js.AsObject(v), "catch"))
}

// event names what the assertion is about.
func (c check) event() string {
	if c.name == "rejects" || c.name == "doesNotReject" {
		return "rejection"
	}
	return "exception"
}

// expectation returns what error is expected, and the message, which may stand in its place.
func (c check) expectation() (expected, message js.Value) {
	if js.IsString(c.Argument(1)) {
		return js.Undefined, c.Argument(1)
	}
	return c.Argument(1), c.Argument(2)
}

func (m *module) text(v js.Value) string {
	return js.ToString(m.rt.Call(m.rt.Intrinsic("String"), js.Undefined, v))
}

func (c check) ending(message js.Value) string {
	if message.ToBoolean() {
		return ": " + c.text(message)
	}
	return "."
}

func (c check) wantError(thrown js.Value) {
	expected, message := c.expectation()
	if given := c.Argument(1); js.IsString(given) && len(c.Arguments) > 2 || !js.IsNullish(expected) && js.AsObject(expected) == nil {
		panic(c.rt.InvalidArgType("error", given, "Object", "Error", "Function", "RegExp"))
	} else if js.IsString(given) && thrown != nil {
		said, what := thrown, "error"
		if js.IsObject(thrown) {
			said, what = js.Get(js.AsObject(thrown), "message"), "error message"
		}
		if said.StrictEquals(given) {
			panic(c.rt.TypeError("ERR_AMBIGUOUS_ARGUMENT", `The "error/message" argument is ambiguous. The %s "%s" is identical to the message.`, what, said))
		}
	}
	switch {
	case thrown == nil:
		missing := "Missing expected " + c.event()
		if name := js.Get(js.AsObject(expected), "name"); name.ToBoolean() {
			missing += " (" + c.text(name) + ")"
		}
		panic(c.newError(js.Undefined, expected, c.name, js.Str(missing+c.ending(message))))
	case js.IsNullish(expected):
	case js.IsFunction(expected) || js.BrandOf(expected) == js.BrandRegExp:
		if complain := c.test(thrown, js.AsObject(expected)); complain != nil {
			panic(c.failed(thrown, expected, c.name, message, complain))
		}
	case !js.IsObject(thrown):
		panic(c.differs(thrown, expected, thrown, expected, message))
	default:
		c.wantProperties(js.AsObject(thrown), js.AsObject(expected), message)
	}
}

// differs returns an error whose message is the difference of two other values than those that it reports.
func (c check) differs(thrown, expected, shownThrown, shownExpected, message js.Value) *js.Object {
	err := c.newError(shownThrown, shownExpected, "deepStrictEqual", message)
	js.Set(err, "actual", thrown)
	js.Set(err, "expected", expected)
	js.Set(err, "operator", js.Str(c.name))
	return err
}

// test tries a thrown value against a pattern, a class or a function. If it fails, complain words how.
func (c check) test(thrown js.Value, expected *js.Object) (complain func() string) {
	rt := c.rt
	switch {
	case js.BrandOf(expected) == js.BrandRegExp:
		if text := rt.Call(rt.Intrinsic("String"), js.Undefined, thrown); !c.matches(expected, text) {
			return func() string { return c.mismatch(expected, text) }
		}
	case js.Get(expected, "prototype") != js.Undefined && rt.InstanceOf(thrown, expected):
	case rt.Call(rt.Intrinsic("Object.prototype.isPrototypeOf"), rt.Intrinsic("Error"), expected).ToBoolean():
		return func() string { return c.wrongClass(thrown, js.Get(expected, "name")) }
	default:
		if verdict := rt.Call(expected, rt.NewObject(), thrown); verdict != js.True {
			return func() string { return c.refusal(thrown, js.Get(expected, "name"), verdict) }
		}
	}
	return nil
}

func (c check) wrongClass(thrown, expected js.Value) string {
	text, err := `The error is expected to be an instance of "`+c.text(expected)+`". Received `, js.AsObject(thrown)
	if !c.isError(thrown) {
		return text + `"` + inspect.Depth(c.rt.JS(), thrown, -1) + `"`
	}
	name := js.Get(js.AsObject(js.Get(err, "constructor")), "name")
	if !name.ToBoolean() {
		name = js.Get(err, "name")
	}
	if name.StrictEquals(expected) {
		text += "an error with identical name but a different prototype."
	} else {
		text += `"` + c.text(name) + `"`
	}
	if message := js.Get(err, "message"); message.ToBoolean() {
		text += "\n\nError message:\n\n" + c.text(message)
	}
	return text
}

func (c check) refusal(thrown, validator, verdict js.Value) string {
	text := "The "
	if validator.ToBoolean() {
		text += `"` + c.text(validator) + `" `
	}
	text += `validation function is expected to return "true". Received ` + c.rt.Inspect(verdict)
	if c.isError(thrown) {
		text += "\n\nCaught error:\n\n" + c.text(thrown)
	}
	return text
}

func (c check) wantProperties(thrown, expected *js.Object, message js.Value) {
	rt, names := c.rt, js.Keys(expected, false)
	if rt.InstanceOf(expected, rt.Intrinsic("Error")) {
		names = append(names, js.Str("name"), js.Str("message"))
	} else if len(names) == 0 {
		panic(rt.InvalidArgValue("error", expected, "may not be an empty object"))
	}
	wanted := func(key js.Key) js.Value {
		got, want := js.Get(thrown, key), js.Get(expected, key)
		if js.IsString(got) && js.BrandOf(want) == js.BrandRegExp && c.matches(want, got) {
			return got
		}
		return want
	}
	if !slices.ContainsFunc(names, func(name js.Value) bool {
		key := js.KeyOf(name)
		return !js.Has(thrown, key) || !deepequal.Equal(rt, deepequal.Strict, js.Get(thrown, key), wanted(key))
	}) {
		return
	}
	if c.throwIfError(message); message.ToBoolean() {
		panic(c.newError(thrown, expected, c.name, message))
	}
	class := rt.NewClass(bind.ClassSpec{Name: "Comparison"})
	got, want := class.New(), class.New()
	for _, name := range names {
		key := js.KeyOf(name)
		if js.Put(want, key, wanted(key)); js.Has(thrown, key) {
			js.Put(got, key, js.Get(thrown, key))
		}
	}
	panic(c.differs(thrown, expected, got, want, js.Undefined))
}

func (c check) wantNoError(thrown js.Value) {
	if thrown == nil {
		return
	}
	expected, message := c.expectation()
	if expected.ToBoolean() {
		if !js.IsFunction(expected) && js.BrandOf(expected) != js.BrandRegExp {
			panic(c.rt.InvalidArgType("expected", expected, "Function", "RegExp"))
		}
		if c.test(thrown, js.AsObject(expected)) != nil {
			panic(thrown)
		}
	}
	said := c.text(js.Get(js.AsObject(thrown), "message"))
	panic(c.newError(thrown, expected, c.name, js.Str("Got unwanted "+c.event()+c.ending(message)+"\nActual message: \""+said+`"`)))
}
