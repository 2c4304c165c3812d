package readline

import (
	"math"

	"github.com/gonode/gonode/modules/readline/editor"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

func clearSequence(direction float64) string {
	switch {
	case direction < 0:
		return editor.ClearToLineStart
	case direction > 0:
		return editor.ClearToLineEnd
	}
	return editor.ClearLine
}

func (m *Module) defineCursor(exports bind.Props) {
	rt := m.rt
	send := func(stream js.Value, sequence string, callback js.Value) js.Value {
		if callback != js.Undefined {
			rt.CheckFunction(callback, "callback")
		}
		if !js.IsNullish(stream) && sequence != "" {
			return rt.Invoke(stream.ToObject(rt.VM), "write", js.Str(sequence), callback)
		}
		if callback != js.Undefined {
			rt.NextTickCall(callback, js.Null)
		}
		return js.True
	}
	exports.Method("clearLine", 3, func(c js.Call) js.Value {
		return send(c.Argument(0), clearSequence(js.ToNumber(c.Argument(1))), c.Argument(2))
	})
	exports.Method("clearScreenDown", 2, func(c js.Call) js.Value { return send(c.Argument(0), editor.ClearScreenDown, c.Argument(1)) })
	exports.Method("cursorTo", 4, func(c js.Call) js.Value {
		x, y, callback := c.Argument(1), c.Argument(2), c.Argument(3)
		if js.IsFunction(y) {
			y, callback = js.Undefined, y
		}
		for i, v := range []js.Value{x, y} {
			if js.IsNumber(v) && math.IsNaN(v.ToFloat()) {
				panic(rt.InvalidArgValue("xy"[i:i+1], v, "is invalid"))
			}
		}
		var sequence string
		switch {
		case js.IsNumber(x) && js.IsNumber(y):
			sequence = editor.To(int(x.ToInteger()), int(y.ToInteger()))
		case js.IsNumber(x):
			sequence = editor.ToColumn(int(x.ToInteger()))
		case js.IsNumber(y) && !js.IsNullish(c.Argument(0)):
			panic(rt.TypeError("ERR_INVALID_CURSOR_POS", "Cannot set cursor row without setting its column"))
		}
		return send(c.Argument(0), sequence, callback)
	})
	exports.Method("moveCursor", 4, func(c js.Call) js.Value {
		return send(c.Argument(0), editor.By(int(c.Argument(1).ToInteger()), int(c.Argument(2).ToInteger())), c.Argument(3))
	})
}

// actions is the state of a Readline of node:readline/promises, which saves up escape sequences.
type actions struct {
	stream     *js.Object
	autoCommit bool
	pending    string
}

func (m *Module) defineActions() js.Value {
	rt := m.rt
	class := rt.NewClass(bind.ClassSpec{Name: "Readline", Length: 1, Init: func(this *js.Object, c js.Call) {
		if !rt.Invoke(rt.Require("stream"), "isWritable", c.Argument(0)).ToBoolean() {
			panic(rt.InvalidArgType("stream", c.Argument(0), "Writable"))
		}
		auto := js.Get(js.AsObject(c.Argument(1)), "autoCommit")
		js.Attach(this, &actions{stream: js.AsObject(c.Argument(0)), autoCommit: !js.IsNullish(auto) && rt.CheckBool(auto, "options.autoCommit")})
	}})
	methods := bind.MethodsOf[*actions](class.Props, "Readline")
	action := func(name string, length int, sequence func(js.Call) string) {
		methods.Method(name, length, func(a *actions, c js.Call) js.Value {
			if text := sequence(c); !a.autoCommit {
				a.pending += text
			} else if text != "" {
				rt.NextTick(func() { rt.Invoke(a.stream, "write", js.Str(text)) })
			}
			return c.This
		})
	}
	integer := func(v js.Value, name string) int {
		return rt.CheckInteger(v, name, -js.MaxSafeInteger, js.MaxSafeInteger)
	}
	action("cursorTo", 1, func(c js.Call) string {
		if js.IsNullish(c.Argument(1)) {
			return editor.ToColumn(integer(c.Argument(0), "x"))
		}
		return editor.To(integer(c.Argument(0), "x"), integer(c.Argument(1), "y"))
	})
	action("moveCursor", 2, func(c js.Call) string {
		if !c.Argument(0).ToBoolean() && !c.Argument(1).ToBoolean() {
			return ""
		}
		return editor.By(integer(c.Argument(0), "dx"), integer(c.Argument(1), "dy"))
	})
	action("clearLine", 1, func(c js.Call) string { return clearSequence(float64(rt.CheckInteger(c.Argument(0), "dir", -1, 1))) })
	action("clearScreenDown", 0, func(js.Call) string { return editor.ClearScreenDown })
	methods.Method("commit", 0, func(a *actions, _ js.Call) js.Value {
		return rt.Async(func(result *js.Deferred) {
			text := a.pending
			a.pending = ""
			rt.Invoke(a.stream, "write", js.Str(text), m.events.Listener(func(c js.Call) { result.Resolve(c.Argument(0)) }))
		})
	})
	methods.Method("rollback", 0, func(a *actions, c js.Call) js.Value {
		a.pending = ""
		return c.This
	})
	return class.Constructor
}
