package worker

import (
	"github.com/gonode/gonode/modules/clone"
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

// packError readies a worker's uncaught error for its parent. Cloning alone would drop an error's
// name and its own properties, such as code, so each that can be cloned travels beside it. What
// cannot be cloned at all arrives as text.
func packError(rt *runtime.Runtime, thrown js.Value) *clone.Message {
	portable := func(get func() js.Value) (v js.Value) {
		if rt.Try(func() { v = get(); clone.Pack(rt, v, nil) }) != nil {
			return nil
		}
		return v
	}
	properties := rt.NewObject()
	if err := js.AsObject(thrown); js.BrandOf(thrown) == js.BrandError {
		for _, key := range append(js.Keys(err, false), js.Str("name"), js.Str("errors")) {
			if v := portable(func() js.Value { return js.Get(err, js.KeyOf(key)) }); v != nil && v != js.Undefined {
				js.Put(properties, js.KeyOf(key), v)
			}
		}
		if portable(func() js.Value { return err }) == nil {
			thrown = rt.NewError("Error", "")
			for _, key := range []string{"message", "stack"} {
				js.Define(js.AsObject(thrown), key, js.Or(portable(func() js.Value { return js.Get(err, key) }), js.Undefined), js.Hidden)
			}
		}
	} else if portable(func() js.Value { return thrown }) == nil {
		thrown = js.Str(rt.Inspect(thrown))
	}
	return clone.Pack(rt, rt.NewArray(thrown, properties), nil)
}

func unpackError(rt *runtime.Runtime, message *clone.Message) js.Value {
	pair, _ := message.Unpack(rt)
	thrown, properties := js.At(js.AsObject(pair), 0), js.AsObject(js.At(js.AsObject(pair), 1))
	for _, key := range js.Keys(properties, false) {
		err, v := js.AsObject(thrown), js.Get(properties, js.KeyOf(key))
		switch key.String() {
		case "name", "errors":
			if !v.SameAs(js.Get(err, js.KeyOf(key))) {
				js.Define(err, js.KeyOf(key), v, js.Hidden)
			}
		default:
			js.Put(err, js.KeyOf(key), v)
		}
	}
	return thrown
}
