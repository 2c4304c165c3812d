package gonode

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Value is a copy of one that a script gave, so it is safe from any goroutine.
//
// Values cross between Go and JavaScript as JSON does, with two exceptions, for a value itself but not
// for those within it: a []byte is a Buffer or any other binary data, and a *Function is a function.
type Value struct {
	json     []byte
	binary   []byte
	function *Function
}

// Decode stores the value where a pointer points, as json.Unmarshal does.
func (v Value) Decode(to any) error {
	if data, ok := to.(*[]byte); ok && v.binary != nil {
		*data = bytes.Clone(v.binary)
		return nil
	} else if function, ok := to.(**Function); ok && v.function != nil {
		*function = v.function
		return nil
	}
	switch {
	case v.binary != nil:
		return errors.New("binary data can be decoded only into a []byte")
	case v.function != nil:
		return errors.New("a function can be decoded only into a *gonode.Function")
	case v.json == nil: // undefined
		return nil
	}
	return json.Unmarshal(v.json, to)
}

// Args are the arguments that a script called a Go function with.
type Args []Value

// Scan decodes each argument in turn. One that is missing leaves its variable as it is.
func (args Args) Scan(to ...any) error {
	for i, arg := range args[:min(len(args), len(to))] {
		if err := arg.Decode(to[i]); err != nil {
			return fmt.Errorf("argument %d: %w", i+1, err)
		}
	}
	return nil
}

// fromScript throws for what JSON cannot hold, such as a cycle.
func fromScript(rt *runtime.Runtime, v js.Value) Value {
	if data, ok := js.Bytes(v); ok {
		return Value{binary: append([]byte{}, data...)}
	} else if js.IsFunction(v) {
		return Value{function: &Function{rt, v}}
	}
	if text := rt.Call(rt.Intrinsic("JSON.stringify"), js.Undefined, v); text != js.Undefined {
		return Value{json: []byte(js.ToString(text))}
	}
	return Value{}
}

func fromGo[T any](v T) (Value, error) {
	switch v := any(v).(type) {
	case []byte:
		return Value{binary: append([]byte{}, v...)}, nil
	case *Function:
		return Value{function: v}, nil
	case Value:
		return v, nil
	}
	text, err := json.Marshal(v)
	return Value{json: text}, err
}

func (v Value) in(rt *runtime.Runtime) js.Value {
	switch {
	case v.binary != nil:
		return rt.NewBuffer(bytes.Clone(v.binary))
	case v.function != nil && v.function.rt != rt:
		rt.Throwf("TypeError", "The function belongs to another script")
	case v.function != nil:
		return v.function.fn
	case v.json != nil:
		return rt.Call(rt.Intrinsic("JSON.parse"), js.Undefined, js.Str(string(v.json)))
	}
	return js.Undefined
}
