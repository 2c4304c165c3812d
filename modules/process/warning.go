package process

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	js "github.com/gonode/gonode/runtime/engine"
)

func (m *Module) defineWarnings() {
	rt := m.rt
	m.LazyMethod("emitWarning", 4, m.emitWarning)
	for _, f := range [...][2]string{
		{"no-deprecation", "noDeprecation"}, {"throw-deprecation", "throwDeprecation"}, {"trace-deprecation", "traceDeprecation"},
		{"trace-warnings", "traceProcessWarnings"}, {"no-warnings", "noProcessWarnings"},
	} {
		if rt.Flags.Has(f[0]) {
			m.Value(f[1], js.True)
		}
	}
	m.LazyMethod("_rawDebug", 0, func(c js.Call) js.Value {
		rt.Stderr.WriteNow([]byte(js.ToString(rt.Invoke(rt.Require("util"), "format", c.Arguments...)) + "\n"))
		return js.Undefined
	})
	if rt.Flags.Has("no-warnings") || rt.Env.Get("NODE_NO_WARNINGS") == "1" {
		return
	}
	hinted := false
	m.events.On(m.Object, "warning", rt.NewFunction("onWarning", 1, func(c js.Call) js.Value {
		if rt.InstanceOf(c.Argument(0), rt.Intrinsic("Error")) {
			m.printWarning(js.AsObject(c.Argument(0)), &hinted)
		}
		return js.Undefined
	}))
}

func (m *Module) is(property string) bool { return js.Get(m.Object, property).ToBoolean() }

func isDeprecation(warning *js.Object) bool {
	return js.Get(warning, "name").String() == "DeprecationWarning"
}

func (m *Module) emitWarning(c js.Call) js.Value {
	rt, warning := m.rt, m.newWarning(c)
	switch {
	case isDeprecation(warning) && m.is("noDeprecation"):
	case isDeprecation(warning) && m.is("throwDeprecation"):
		rt.NextTick(func() { panic(warning) })
	default:
		rt.NextTick(func() { m.events.Emit(m.Object, "warning", warning) })
	}
	return js.Undefined
}

func (m *Module) newWarning(c js.Call) *js.Object {
	rt, text, kind, code, detail := m.rt, c.Argument(0), c.Argument(1), c.Argument(2), js.Undefined
	if options := js.AsObject(kind); js.IsObject(kind) && !js.IsArray(kind) {
		kind, code, detail = js.Get(options, "type"), js.Get(options, "code"), js.Get(options, "detail")
	} else if js.IsFunction(kind) {
		kind, code = js.Undefined, js.Undefined
	}
	name := rt.CheckString(js.Or(kind, js.Str("")), "type")
	if js.IsFunction(code) {
		code = js.Undefined
	}
	rt.CheckString(js.Or(code, js.Str("")), "code")
	if rt.InstanceOf(text, rt.Intrinsic("Error")) {
		return js.AsObject(text)
	}
	if !js.IsString(text) {
		panic(rt.InvalidArgType("warning", text, "Error", "string"))
	}
	warning := rt.Construct(rt.Intrinsic("Error"), text)
	if name == "" {
		name = "Warning"
	}
	js.Put(warning, "name", js.Str(name))
	if code != js.Undefined {
		js.Put(warning, "code", code)
	}
	if js.IsString(detail) {
		js.Put(warning, "detail", detail)
	}
	return warning
}

func (m *Module) printWarning(warning *js.Object, hinted *bool) {
	rt, code, deprecation := m.rt, js.Get(warning, "code"), isDeprecation(warning)
	disabled := rt.Flags.Other["disable-warning"]
	if deprecation && m.is("noDeprecation") || slices.Contains(disabled, code.String()) || slices.Contains(disabled, js.Get(warning, "name").String()) {
		return
	}
	var text strings.Builder
	fmt.Fprintf(&text, "(node:%d) ", os.Getpid())
	if code.ToBoolean() {
		fmt.Fprintf(&text, "[%s] ", code)
	}
	traced := m.is("traceProcessWarnings") || deprecation && m.is("traceDeprecation")
	switch stack := js.Get(warning, "stack"); {
	case traced && stack.ToBoolean():
		text.WriteString(stack.String())
	case js.IsFunction(js.Get(warning, "toString")):
		text.WriteString(rt.Invoke(warning, "toString").String())
	default:
		text.WriteString(rt.Call(rt.Intrinsic("Error.prototype.toString"), warning).String())
	}
	if detail := js.Get(warning, "detail"); js.IsString(detail) {
		text.WriteString("\n" + detail.String())
	}
	if !traced && !*hinted {
		*hinted = true
		flag := "--trace-warnings"
		if deprecation {
			flag = "--trace-deprecation"
		}
		text.WriteString("\n(Use `node " + flag + " ...` to show where the warning was created)")
	}
	if m.redirectWarning(text.String()+"\n") != nil {
		rt.Invoke(rt.Require("console"), "error", js.Str(text.String()))
	}
}

// redirectWarning fails if no file has been named for warnings, or if it cannot be written.
func (m *Module) redirectWarning(text string) error {
	path := m.rt.Flags.Get("redirect-warnings")
	if path == "" {
		path = m.rt.Env.Get("NODE_REDIRECT_WARNINGS")
	}
	file, err := os.OpenFile(m.rt.Dir.Path(path), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
