// Package fetch is the global fetch, with Request, Response, Headers and FormData, on the client of
// node:http. A body becomes a web stream only if a script asks for one.
package fetch

import (
	"fmt"
	"strings"

	"github.com/gonode/gonode/modules/buffer"
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

type module struct {
	rt                                   *runtime.Runtime
	events                               *events.Module
	headers, request, response, formData *bind.Class
}

func moduleOf(rt *runtime.Runtime) *module { return runtime.Use(rt, (*module).load) }

func (m *module) load(rt *runtime.Runtime) {
	m.rt, m.events = rt, events.Of(rt)
	m.defineHeaders()
	m.defineFormData()
	m.defineRequest()
	m.defineResponse()
}

// Exports returns an object that holds the globals.
func Exports(rt *runtime.Runtime) js.Value {
	exports := rt.NewExports()
	exports.Method("fetch", 1, func(c js.Call) js.Value { return moduleOf(rt).fetch(c) })
	exports.Lazy("Headers", func() js.Value { return moduleOf(rt).headers.Constructor })
	exports.Lazy("Request", func() js.Value { return moduleOf(rt).request.Constructor })
	exports.Lazy("Response", func() js.Value { return moduleOf(rt).response.Constructor })
	exports.Lazy("FormData", func() js.Value { return moduleOf(rt).formData.Constructor })
	return exports.Object
}

func (m *module) blobs() *buffer.Blobs { return buffer.BlobsOf(m.rt) }

func (m *module) typeError(format string, args ...any) *js.Object {
	return m.rt.NewError("TypeError", fmt.Sprintf(format, args...))
}

func (m *module) causedError(message string, cause js.Value) *js.Object {
	err := m.typeError("%s", message)
	js.Define(err, "cause", cause, js.Hidden)
	return err
}

func (m *module) requireArguments(c js.Call, count int, method string) {
	if got := len(c.Arguments); got < count {
		panic(m.typeError("%s: %d argument%s required, but%s %d found.", method, count, strings.Repeat("s", min(count-1, 1)), strings.Repeat(" only", min(got, 1)), got))
	}
}

// methodsOf returns a function that adds a method, which insists on its number of arguments.
func methodsOf[T any](m *module, class *bind.Class, name string) (bind.Methods[*T], func(string, int, func(*T, js.Call) js.Value)) {
	methods := bind.Methods[*T]{Props: class.Props, Find: func(this js.Value) *T {
		state := bind.Find[T](this)
		if state == nil {
			panic(m.typeError("Illegal invocation"))
		}
		return state
	}}
	return methods, func(method string, length int, f func(*T, js.Call) js.Value) {
		methods.Method(method, length, func(state *T, c js.Call) js.Value {
			m.requireArguments(c, length, name+"."+method)
			return js.Or(f(state, c), js.Undefined)
		})
	}
}

// dictionary requires an object of options, or nothing.
func (m *module) dictionary(v js.Value, place string) *js.Object {
	if js.AsObject(v) == nil && !js.IsNullish(v) {
		panic(m.typeError("%s: Expected %s to be one of: Null, Undefined, Object.", place, v))
	}
	return js.AsObject(v)
}

// byteString requires text whose every character is a byte, and returns those bytes.
func (m *module) byteString(v js.Value) string {
	text := js.ToJSString(v)
	ascii, units := js.Contents(text)
	if units == nil {
		return ascii
	}
	for i, unit := range units {
		if unit > 0xff {
			panic(m.typeError("Cannot convert argument to a ByteString because the character at index %d has a value of %d which is greater than 255.", i, unit))
		}
	}
	return string(bind.Latin1.Bytes(text))
}

// A cursor goes through pairs that may change as it does.
type cursor struct {
	at   func(index int) (name, value js.Value)
	view string
	next int
}

// definePairs makes a class iterable. at returns a nil name past the end.
func definePairs[T any](m *module, methods bind.Methods[*T], name string, at func(*T, int) (name, value js.Value)) {
	rt := m.rt
	iterator := rt.On(rt.Create(rt.Intrinsic("Iterator.prototype")))
	iterator.Tag(name + " Iterator")
	bind.MethodsOf[*cursor](iterator, name+" Iterator").Method("next", 0, func(c *cursor, _ js.Call) js.Value {
		key, value := c.at(c.next)
		if key == nil {
			return rt.IteratorResult(js.Undefined, true)
		}
		switch c.next++; c.view {
		case "keys":
			value = key
		case "entries":
			value = rt.NewArray(key, value)
		}
		return rt.IteratorResult(value, false)
	})
	for _, view := range [...]string{"keys", "values", "entries"} {
		methods.Method(view, 0, func(state *T, _ js.Call) js.Value {
			return js.Attach(rt.Create(iterator.Object), &cursor{at: func(i int) (js.Value, js.Value) { return at(state, i) }, view: view})
		})
	}
	js.Define(methods.Props.Object, js.SymIterator, js.Get(methods.Props.Object, "entries"), js.Hidden)
	methods.Void("forEach", 1, func(state *T, c js.Call) {
		callback, this := c.Argument(0), c.Argument(1)
		if !js.IsFunction(callback) {
			panic(m.typeError("Failed to execute 'forEach' on '%s': parameter 1 is not of type 'Function'.", name))
		}
		for i := 0; ; i++ {
			key, value := at(state, i)
			if key == nil {
				return
			}
			rt.Call(callback, this, value, key, c.This)
		}
	})
}
