package buffer

import (
	"bytes"
	"math"
	"strconv"

	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

const poolSize = 8 << 10

func (m *Module) defineConstructor() {
	rt := m.rt
	m.constructor = m.newConstructor("Buffer", 3, m.construct)
	js.Define(rt.BufferPrototype(), "constructor", m.constructor, js.Hidden)
	static := rt.On(m.constructor)
	static.Value("poolSize", js.Int(poolSize))
	static.Method("from", 3, func(c js.Call) js.Value { return m.from(c.Argument(0), c) })
	static.Method("copyBytesFrom", 3, m.copyBytesFrom)
	static.Method("of", 0, func(c js.Call) js.Value { return m.fromList(rt.NewArray(js.Rest(c, 0)...), len(c.Arguments)) })
	static.Method("alloc", 3, m.alloc)
	static.Method("allocUnsafe", 1, func(c js.Call) js.Value {
		buffer, _ := m.allocate(m.size(c))
		return buffer
	})
	static.Method("allocUnsafeSlow", 1, m.allocUnsafeSlow)
	static.Method("isBuffer", 1, func(c js.Call) js.Value { return js.Bool(rt.InstanceOf(c.Argument(0), m.constructor)) })
	static.Method("compare", 2, func(c js.Call) js.Value {
		return js.Int(bytes.Compare(m.checkUint8Array(c.Argument(0), "buf1"), m.checkUint8Array(c.Argument(1), "buf2")))
	})
	static.Method("isEncoding", 1, func(c js.Call) js.Value {
		if !js.IsString(c.Argument(0)) {
			return js.False
		}
		_, known := bind.ParseEncoding(c.Argument(0).String())
		return js.Bool(known)
	})
	static.Method("concat", 2, m.concat)
	static.Method("byteLength", 2, m.byteLength)

	// The methods of Uint8Array make their results with this, and so not with the deprecated constructor.
	species := m.newConstructor("FastBuffer", 3, func(c js.Call) js.Value {
		return rt.ConstructAs(rt.Intrinsic("Uint8Array"), m.constructor, c.Arguments...)
	})
	js.Define(m.constructor, js.SymSpecies, species, js.Configurable)
}

func (m *Module) newConstructor(name string, length int, create js.Func) *js.Object {
	constructor := m.rt.NewConstructor(name, length, create, func(args []js.Value, _ *js.Object) *js.Object {
		return js.AsObject(create(js.Call{This: js.Undefined, Arguments: args}))
	})
	js.Define(constructor, "prototype", m.rt.BufferPrototype(), js.Writable)
	js.SetPrototype(constructor, m.rt.Intrinsic("Uint8Array"))
	return constructor
}

// construct is new Buffer(), which is deprecated, and warns unless a package calls it.
func (m *Module) construct(c js.Call) js.Value {
	rt := m.rt
	if !m.warned && (rt.Flags.Has("pending-deprecation") || !rt.CalledByPackage()) {
		m.warned = true
		rt.Warn("Buffer() is deprecated due to security and usability issues. "+
			"Please use the Buffer.alloc(), Buffer.allocUnsafe(), or Buffer.from() methods instead.", "DeprecationWarning", "DEP0005")
	}
	if !js.IsNumber(c.Argument(0)) {
		return m.from(c.Argument(0), c)
	}
	if js.IsString(c.Argument(1)) {
		panic(rt.InvalidArgType("string", c.Argument(0), "string"))
	}
	return m.allocUnsafeSlow(c)
}

func (m *Module) size(c js.Call) int {
	return int(m.rt.CheckNumberIn(c.Argument(0), "size", 0, js.MaxSafeInteger))
}

// allocate returns a Buffer of zeros, from the pool if it is small, and its bytes.
func (m *Module) allocate(size int) (*js.Object, []byte) {
	if size == 0 || size >= poolSize/2 {
		return m.allocateAlone(size)
	}
	pool, _ := js.Bytes(js.Or(m.pool, js.Undefined))
	if size > len(pool)-m.poolUsed {
		pool = make([]byte, poolSize)
		m.pool, m.poolUsed = js.Attach(m.rt.NewArrayBuffer(pool), bind.Untransferable(true)), 0
	}
	start := m.poolUsed
	m.poolUsed += (size + 7) &^ 7 // so that any typed array can view the same bytes
	return m.rt.NewBufferView(m.pool, start, size), pool[start : start+size : start+size]
}

func (m *Module) allocateAlone(size int) (*js.Object, []byte) {
	memory := m.rt.Construct(m.rt.Intrinsic("ArrayBuffer"), js.Int(size)) // which refuses a size that cannot be had
	data, _ := js.Bytes(memory)
	return m.rt.NewBufferView(memory, 0, size), data
}

func (m *Module) copyOf(data []byte) *js.Object {
	if len(data) >= poolSize/2 {
		return m.rt.NewBuffer(bytes.Clone(data))
	}
	buffer, room := m.allocate(len(data))
	copy(room, data)
	return buffer
}

func (m *Module) allocUnsafeSlow(c js.Call) js.Value {
	buffer, _ := m.allocateAlone(m.size(c))
	return buffer
}

func (m *Module) alloc(c js.Call) js.Value {
	buffer, data := m.allocateAlone(m.size(c))
	if value := c.Argument(1); value != js.Undefined && len(data) > 0 {
		m.repeat(data, m.pattern(value, c.Argument(2)), value)
	}
	return buffer
}

// from is Buffer.from for a value, where c holds the other arguments.
func (m *Module) from(value js.Value, c js.Call) js.Value {
	rt, o := m.rt, js.AsObject(value)
	switch {
	case js.IsString(value):
		return m.fromString(value.(js.String), c.Argument(1))
	case js.IsUint8Array(value):
		data, _ := js.Bytes(value)
		return m.copyOf(data)
	case isArrayBuffer(value):
		return m.fromArrayBuffer(o, c.Argument(1), c.Argument(2))
	case js.IsObject(value):
		if js.Get(o, "valueOf").ToBoolean() {
			if inner := rt.Invoke(o, "valueOf"); inner != value && (js.IsString(inner) || js.IsObject(inner)) {
				defer rt.Descend()()
				return m.from(inner, c)
			}
		}
		if length := js.Get(o, "length"); js.IsNumber(length) {
			return m.fromList(o, js.ToLength(length))
		} else if length != js.Undefined || isArrayBuffer(js.Get(o, "buffer")) {
			return rt.NewBuffer(nil)
		}
		if data := js.Get(o, "data"); js.Get(o, "type").StrictEquals(js.Str("Buffer")) && js.IsArray(data) {
			return m.fromList(js.AsObject(data), js.Length(js.AsObject(data)))
		}
		if convert := js.Get(o, js.SymToPrimitive); js.IsFunction(convert) {
			if text := rt.Call(convert, o, js.Str("string")); js.IsString(text) {
				return m.fromString(text.(js.String), c.Argument(1))
			}
		}
	}
	panic(rt.InvalidArgType("first argument", value, "string", "Buffer", "ArrayBuffer", "Array", "Array-like Object"))
}

func (m *Module) fromString(s js.String, encoding js.Value) js.Value {
	e := bind.UTF8
	if js.IsString(encoding) {
		e = m.rt.CheckEncoding(encoding)
	}
	if s.Length() >= poolSize/2 {
		return m.rt.NewBuffer(e.Bytes(s))
	}
	m.scratch = e.Append(m.scratch[:0], s)
	return m.copyOf(m.scratch)
}

func (m *Module) fromList(list *js.Object, length int) js.Value {
	buffer, data := m.allocate(length)
	for i := range data {
		data[i] = byte(js.ToUint32(js.At(list, i)))
	}
	return buffer
}

func (m *Module) fromArrayBuffer(memory *js.Object, offset, length js.Value) js.Value {
	start, size := js.ToInteger(offset), math.NaN()
	if length != js.Undefined {
		size = max(js.ToInteger(length), 0)
	}
	data, _ := js.Bytes(memory)
	room := float64(len(data)) - start
	switch {
	case room < 0:
		panic(m.outOfBounds("offset"))
	case size > room:
		panic(m.outOfBounds("length"))
	case start < 0:
		m.rt.Throwf("RangeError", "Start offset %s is outside the bounds of the buffer", js.Num(start))
	case math.IsNaN(size):
		size = room
	}
	return m.rt.NewBufferView(memory, int(start), int(size))
}

func (m *Module) copyBytesFrom(c js.Call) js.Value {
	view := c.Argument(0)
	if js.BrandOf(view) != js.BrandTypedArray {
		panic(m.rt.InvalidArgType("view", view, "TypedArray"))
	}
	data, _ := js.Bytes(view)
	count := js.TypedArrayLength(js.AsObject(view))
	if count == 0 {
		return m.rt.NewBuffer(nil)
	}
	start := min(m.position(c.Argument(1), "offset", js.MaxSafeInteger, 0), count)
	end := min(start+m.position(c.Argument(2), "length", js.MaxSafeInteger, count), count)
	width := len(data) / count
	return m.copyOf(data[start*width : end*width])
}

func (m *Module) concat(c js.Call) js.Value {
	list := m.rt.CheckArray(c.Argument(0), "list")
	if len(list) == 0 {
		return m.rt.NewBuffer(nil)
	}
	size := m.position(c.Argument(1), "length", js.MaxSafeInteger, -1)
	total := 0
	for i, item := range list {
		if !js.IsUint8Array(item) {
			m.checkUint8Array(item, "list["+strconv.Itoa(i)+"]")
		}
		piece, _ := js.Bytes(item)
		total += len(piece)
	}
	if size < 0 {
		size = total
	}
	buffer, room := m.allocate(size)
	for _, item := range list {
		piece, _ := js.Bytes(item)
		room = room[copy(room, piece):]
	}
	return buffer
}

func (m *Module) byteLength(c js.Call) js.Value {
	value := c.Argument(0)
	if js.IsString(value) {
		e := bind.UTF8
		if name := c.Argument(1); name.ToBoolean() {
			e, _ = bind.ParseEncoding(js.ToString(name))
		}
		return js.Int(e.ByteLength(value.(js.String)))
	}
	data, ok := js.Bytes(value)
	if !ok {
		panic(m.rt.InvalidArgType("string", value, "string", "Buffer", "ArrayBuffer"))
	}
	return js.Int(len(data))
}
