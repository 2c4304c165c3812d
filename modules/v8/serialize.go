package v8

import (
	"bytes"
	"slices"

	"github.com/gonode/gonode/modules/clone"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// viewNames is in the order by which the default classes number them. They write a view's own bytes
// only, and keep a Buffer a Buffer.
var viewNames = []string{
	"Int8Array", "Uint8Array", "Uint8ClampedArray", "Int16Array", "Uint16Array", "Int32Array", "Uint32Array",
	"Float32Array", "Float64Array", "DataView", "Buffer", "BigInt64Array", "BigUint64Array", "Float16Array",
}

// A serializer is the state of a Serializer, whose subclasses decide through methods of their own.
type serializer struct {
	*clone.Writer
	rt         *runtime.Runtime
	object     *js.Object
	claimViews bool
}

func (s *serializer) Claims(o *js.Object) bool {
	return s.claimViews && js.IsView(o) || js.State[runtime.Cloneable](o) != nil || js.State[runtime.Transferable](o) != nil
}

func (s *serializer) WriteHost(o *js.Object) {
	if !js.IsFunction(js.Get(s.object, "_writeHostObject")) {
		panic(s.Refusal(js.Describe(o) + " could not be cloned."))
	}
	s.rt.Invoke(s.object, "_writeHostObject", o)
}

func (s *serializer) Refusal(message string) js.Value {
	return s.rt.Invoke(s.object, "_getDataCloneError", js.Str(message))
}

func (s *serializer) writeView(c js.Call) {
	view, name := c.Argument(0), js.TypedArrayName(c.Argument(0))
	switch {
	case !js.IsView(view):
		panic(s.Refusal("Unserializable host object: " + s.rt.Inspect(view)))
	case s.rt.IsBuffer(view):
		name = "Buffer"
	case name == "":
		name = "DataView"
	}
	data, _ := js.Bytes(view)
	s.Uint(uint64(slices.Index(viewNames, name)))
	s.Uint(uint64(len(data)))
	s.Out = append(s.Out, data...)
}

func serializerClasses(rt *runtime.Runtime) (base, standard *js.Object) {
	newClass := func(name string, parent *js.Object) *bind.Class {
		return rt.NewClass(bind.ClassSpec{Name: name, Extends: parent, Init: func(this *js.Object, _ js.Call) {
			s := &serializer{rt: rt, object: this, claimViews: parent != nil}
			s.Writer = clone.NewWriter(rt.Realm, s)
			js.Attach(this, s)
		}})
	}
	class := newClass("Serializer", nil)
	class.Value("_getDataCloneError", rt.Intrinsic("Error"))
	m := bind.MethodsOf[*serializer](class.Props, "Serializer")
	m.Void("writeHeader", 0, func(s *serializer, _ js.Call) { s.Header() })
	m.Void("writeUint32", 0, func(s *serializer, c js.Call) { s.Uint(uint64(js.ToUint32(c.Argument(0)))) })
	m.Void("writeUint64", 0, func(s *serializer, c js.Call) {
		s.Uint(uint64(js.ToUint32(c.Argument(0)))<<32 | uint64(js.ToUint32(c.Argument(1))))
	})
	m.Void("writeDouble", 0, func(s *serializer, c js.Call) { s.Double(js.ToNumber(c.Argument(0))) })
	m.Void("writeRawBytes", 0, func(s *serializer, c js.Call) { s.Out = append(s.Out, viewBytes(rt, c.Argument(0), "source")...) })
	m.Void("transferArrayBuffer", 0, func(s *serializer, c js.Call) { s.Transfer(transferArgs(rt, c)) })
	m.Void("_setTreatArrayBufferViewsAsHostObjects", 0, func(s *serializer, c js.Call) { s.claimViews = c.Argument(0).ToBoolean() })
	m.Method("writeValue", 0, func(s *serializer, c js.Call) js.Value {
		s.Value(c.Argument(0))
		return js.True
	})
	m.Method("releaseBuffer", 0, func(s *serializer, _ js.Call) js.Value {
		defer func() { s.Out = nil }()
		return rt.NewBuffer(s.Out)
	})
	subclass := newClass("DefaultSerializer", class.Constructor)
	bind.MethodsOf[*serializer](subclass.Props, "Serializer").Void("_writeHostObject", 1, (*serializer).writeView)
	return class.Constructor, subclass.Constructor
}

func viewBytes(rt *runtime.Runtime, v js.Value, name string) []byte {
	if !js.IsView(v) {
		panic(rt.PlainError("TypeError", "ERR_INVALID_ARG_TYPE", name+" must be a TypedArray or a DataView"))
	}
	data, _ := js.Bytes(v)
	return data
}

func transferArgs(rt *runtime.Runtime, c js.Call) (int, *js.Object) {
	number := int(js.ToUint32(c.Argument(0)))
	if js.BrandOf(c.Argument(1)) != js.BrandArrayBuffer {
		panic(rt.PlainError("TypeError", "ERR_INVALID_ARG_TYPE", "arrayBuffer must be an ArrayBuffer"))
	}
	return number, js.AsObject(c.Argument(1))
}

func deserializerClasses(rt *runtime.Runtime) (base, standard *js.Object) {
	initialise := func(this *js.Object, c js.Call) {
		js.Attach(this, clone.NewReader(rt.Realm, viewBytes(rt, c.Argument(0), "buffer"), func() *js.Object {
			if !js.IsFunction(js.Get(this, "_readHostObject")) {
				return nil
			}
			o := js.AsObject(rt.Invoke(this, "_readHostObject"))
			if o == nil {
				rt.Throwf("TypeError", "readHostObject must return an object")
			}
			return o
		}))
		js.Put(this, "buffer", c.Argument(0))
	}
	class := rt.NewClass(bind.ClassSpec{Name: "Deserializer", Length: 1, Init: initialise})
	m := bind.MethodsOf[*clone.Reader](class.Props, "Deserializer")
	m.Method("readHeader", 0, func(r *clone.Reader, _ js.Call) js.Value {
		r.Header()
		return js.True
	})
	m.Method("transferArrayBuffer", 0, func(r *clone.Reader, c js.Call) js.Value {
		r.Transfer(transferArgs(rt, c))
		return js.Undefined
	})
	m.Method("getWireFormatVersion", 0, func(r *clone.Reader, _ js.Call) js.Value { return js.Int(r.Version) })
	m.Method("readValue", 0, func(r *clone.Reader, _ js.Call) js.Value { return r.Value() })
	m.Method("readUint32", 0, func(r *clone.Reader, _ js.Call) js.Value { return js.Int(uint32(r.Uint())) })
	m.Method("readDouble", 0, func(r *clone.Reader, _ js.Call) js.Value { return js.Num(r.Double()) })
	m.Method("readUint64", 0, func(r *clone.Reader, _ js.Call) js.Value {
		n := r.Uint()
		return rt.NewArray(js.Int(n>>32), js.Int(uint32(n)))
	})
	m.Method("readRawBytes", 1, func(r *clone.Reader, c js.Call) js.Value { return rt.NewBuffer(r.Bytes(js.ToLength(c.Argument(0)))) })

	subclass := rt.NewClass(bind.ClassSpec{Name: "DefaultDeserializer", Extends: class.Constructor, Init: initialise})
	bind.MethodsOf[*clone.Reader](subclass.Props, "Deserializer").Method("_readHostObject", 0, func(r *clone.Reader, _ js.Call) js.Value {
		kind, data := r.Uint(), bytes.Clone(r.Bytes(int(r.Uint())))
		if kind >= uint64(len(viewNames)) {
			rt.Throwf("Error", "Unable to deserialize cloned data.")
		}
		if viewNames[kind] == "Buffer" {
			return rt.NewBuffer(data)
		}
		return rt.Construct(js.Or(rt.Intrinsic(viewNames[kind]), js.Undefined), rt.NewArrayBuffer(data))
	})
	return class.Constructor, subclass.Constructor
}
