package assert

import (
	"strings"

	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
	"github.com/gonode/gonode/runtime/inspect/termtext"
)

// A failure is what an AssertionError is made from. diff and above may be nil.
type failure struct {
	actual, expected, operator, message, diff js.Value
	above                                     *js.Object
}

func (m *module) isError(v js.Value) bool { return inspect.IsError(m.rt.JS(), v) }

func (m *module) defineError() {
	rt := m.rt
	class := rt.NewClass(bind.ClassSpec{Name: "AssertionError", Extends: rt.Intrinsic("Error")})
	// An instance must come from Error's own constructor to be a real error.
	m.errorClass = rt.NewConstructor("AssertionError", 1, js.Callable(class.Constructor), func(args []js.Value, newTarget *js.Object) *js.Object {
		options := rt.CheckObject(js.Call{Arguments: args}.Argument(0), "options")
		get := func(name string) js.Value { return js.Get(options, name) }
		above := js.AsObject(js.Or(get("stackStartFn"), get("stackStartFunction")))
		return m.report(newTarget, failure{get("actual"), get("expected"), get("operator"), get("message"), get("diff"), above})
	})
	js.SetPrototype(js.Attach(m.errorClass, js.NativeClass(true)), rt.Intrinsic("Error"))
	js.Define(m.errorClass, "prototype", class.Prototype, 0)
	class.Value("constructor", m.errorClass)
	class.Method("toString", 0, func(c js.Call) js.Value {
		field := func(name string) string { return m.text(js.Get(js.AsObject(c.This), name)) }
		return js.Str(field("name") + " [" + field("code") + "]: " + field("message"))
	})
	class.SymbolMethod(inspect.Custom(rt.JS()), 2, m.inspectError)
}

func (m *module) report(newTarget *js.Object, f failure) *js.Object {
	f.diff = js.Or(f.diff, js.Str("simple"))
	if js.IsNullish(f.message) && m.hasStack(f.actual) && m.hasStack(f.expected) {
		f.actual, f.expected = m.withoutStack(js.AsObject(f.actual)), m.withoutStack(js.AsObject(f.expected))
	}
	err := m.rt.ConstructAs(m.rt.Intrinsic("Error"), newTarget, js.Str(m.explain(f)))
	js.Put(err, "generatedMessage", js.Bool(!f.message.ToBoolean()))
	js.Define(err, "name", js.Str("AssertionError [ERR_ASSERTION]"), js.Hidden)
	js.Put(err, "code", js.Str("ERR_ASSERTION"))
	js.Put(err, "actual", f.actual)
	js.Put(err, "expected", f.expected)
	js.Put(err, "operator", f.operator)
	if f.above != nil {
		m.rt.CaptureStack(err, f.above)
	}
	js.Get(err, "stack") // which is written now, with the code in its heading
	js.Set(err, "name", js.Str("AssertionError"))
	js.Put(err, "diff", f.diff)
	return err
}

func (m *module) hasStack(v js.Value) bool { return m.isError(v) && js.Has(js.AsObject(v), "stack") }

// withoutStack copies an error, so that a diff does not show where each side was made.
func (m *module) withoutStack(err *js.Object) *js.Object {
	defer m.rt.Descend()()
	bare := m.rt.Create(err.Prototype())
	for _, key := range append(js.Keys(err, false), js.SymbolKeys(err, false)...) {
		js.Put(bare, js.KeyOf(key), js.Get(err, js.KeyOf(key)))
	}
	carry := func(name string, v js.Value) {
		own, _ := js.Own(bare, name)
		js.Define(bare, name, v, own.Attributes)
	}
	carry("message", js.Get(err, "message"))
	if cause := js.Get(err, "cause"); js.HasOwn(err, "cause") {
		if m.isError(cause) && cause != js.Value(err) {
			cause = m.withoutStack(js.AsObject(cause))
		}
		carry("cause", cause)
	}
	return bare
}

// inspectError keeps the compared values short, since the message has shown them.
func (m *module) inspectError(c js.Call) js.Value {
	err := c.This.ToObject(m.rt.VM)
	for _, name := range []string{"actual", "expected"} {
		if whole := js.Get(err, name); js.IsString(whole) {
			defer js.Set(err, name, whole)
			if lines := strings.SplitN(js.ToString(whole), "\n", 11); len(lines) > 10 {
				js.Set(err, name, js.Str(strings.Join(lines[:10], "\n")+"\n..."))
			} else if _, rest := termtext.Cut(js.ToString(whole), longText); rest != "" {
				js.Set(err, name, js.Str(rest+"..."))
			}
		}
	}
	options := inspect.Defaults(m.rt.JS()).With(c.Argument(1))
	options.CustomInspect, options.Depth = false, 0
	return js.Str(options.Inspect(m.rt.JS(), err))
}
