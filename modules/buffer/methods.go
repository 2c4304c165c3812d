package buffer

import (
	"bytes"
	"math"
	"slices"
	"strconv"

	"github.com/gonode/gonode/runtime/bind"
	"github.com/gonode/gonode/runtime/bulk"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
)

func (m *Module) defineMethods(proto bind.Props) {
	rt := m.rt
	for _, alias := range [][2]string{{"parent", "buffer"}, {"offset", "byteOffset"}} {
		proto.Getter(alias[0], func(c js.Call) js.Value {
			if !rt.IsBuffer(c.This) {
				return js.Undefined
			}
			return js.Get(js.AsObject(c.This), alias[1])
		})
	}
	proto.Method("copy", 4, m.copy)
	proto.Method("equals", 1, func(c js.Call) js.Value {
		return js.Bool(bytes.Equal(m.checkUint8Array(c.Argument(0), "otherBuffer"), m.this(c)))
	})
	js.Put(proto.Object, inspect.Custom(rt.JS()), proto.Method("inspect", 2, m.inspect))
	proto.Method("compare", 5, m.compare)
	proto.Method("indexOf", 3, func(c js.Call) js.Value { return js.Int(m.search(c, true)) })
	proto.Method("lastIndexOf", 3, func(c js.Call) js.Value { return js.Int(m.search(c, false)) })
	proto.Method("includes", 3, func(c js.Call) js.Value { return js.Bool(m.search(c, true) >= 0) })
	proto.Method("fill", 4, m.fill)
	proto.Method("toJSON", 0, m.toJSON)
	proto.Method("subarray", 2, m.subarray)
	proto.Method("slice", 2, m.subarray)
	for _, bits := range []int{16, 32, 64} {
		proto.Method("swap"+strconv.Itoa(bits), 0, func(c js.Call) js.Value {
			data := m.this(c)
			if len(data)%(bits/8) != 0 {
				panic(rt.RangeError("ERR_INVALID_BUFFER_SIZE", "Buffer size must be a multiple of %d-bits", bits))
			}
			bulk.Swap(data, bits/8)
			return c.This
		})
	}
}

func (m *Module) subarray(c js.Call) js.Value {
	memory, offset, length := js.View(c.This)
	if memory == nil {
		m.rt.Incompatible(c.This, "Buffer.prototype.subarray")
	}
	start, end := relative(c.Argument(0), length, 0), relative(c.Argument(1), length, length)
	if js.IsDetached(memory) {
		m.rt.Throwf("TypeError", "Cannot perform Construct on a detached ArrayBuffer")
	}
	return m.rt.NewBufferView(memory, offset+start, max(end-start, 0))
}

func (m *Module) copy(c js.Call) js.Value {
	for i, view := range [...]js.Value{c.This, c.Argument(0)} {
		if !js.IsView(view) {
			panic(m.rt.InvalidArgType([]string{"source", "target"}[i], view, "Buffer", "Uint8Array"))
		}
	}
	source, _ := js.Bytes(c.This)
	target, _ := js.Bytes(c.Argument(0))
	offset := func(i int, name string, fallback int, bounded bool) int {
		if c.Argument(i) == js.Undefined {
			return fallback
		}
		n := math.Floor(js.ToNumber(c.Argument(i)))
		if math.IsNaN(n) || math.IsInf(n, 0) {
			return 0
		}
		if bounded && (n < 0 || n > float64(len(source))) {
			panic(m.rt.OutOfRange(name, ">= 0 && <= "+strconv.Itoa(len(source)), js.Num(n)))
		} else if n < 0 {
			panic(m.rt.OutOfRange(name, ">= 0", js.Num(n)))
		}
		return int(min(n, js.MaxSafeInteger))
	}
	at, start := offset(1, "targetStart", 0, false), offset(2, "sourceStart", 0, true)
	end := min(offset(3, "sourceEnd", len(source), false), len(source))
	return js.Int(copy(target[min(at, len(target)):], source[start:max(start, end)]))
}

func (m *Module) compare(c js.Call) js.Value {
	target := m.checkUint8Array(c.Argument(0), "target")
	part := func(data []byte, first int, startName, endName string) []byte {
		start := m.position(c.Argument(first), startName, js.MaxSafeInteger, 0)
		end := m.position(c.Argument(first+1), endName, len(data), len(data))
		return data[min(start, end):end]
	}
	target = part(target, 1, "targetStart", "targetEnd")
	return js.Int(bytes.Compare(part(m.this(c), 3, "sourceStart", "sourceEnd"), target))
}

// search is indexOf, or lastIndexOf if it does not go forward.
func (m *Module) search(c js.Call, forward bool) int {
	data, value, offset, encoding := m.rt.CheckBytes(c.This, "buffer"), c.Argument(0), c.Argument(1), c.Argument(2)
	if js.IsString(offset) {
		offset, encoding = js.Undefined, offset
	}
	from := math.Trunc(js.ToNumber(offset))
	if math.IsNaN(from) {
		if from = 0; !forward {
			from = float64(len(data))
		}
	} else if from < 0 {
		from += float64(len(data))
	}

	var needle []byte
	e := bind.UTF8
	switch {
	case js.IsNumber(value):
		needle = []byte{byte(js.ToUint32(value))}
	case js.IsString(value):
		e = m.encoding(encoding)
		m.scratch = e.Append(m.scratch[:0], value.(js.String))
		needle = m.scratch
	case js.IsUint8Array(value):
		needle, _ = js.Bytes(value)
		e, _ = bind.ParseEncoding(js.ToString(encoding))
	default:
		panic(m.rt.InvalidArgType("value", value, "number", "string", "Buffer", "Uint8Array"))
	}
	start := int(max(0, min(from, float64(len(data)))))
	if len(needle) == 0 {
		return start
	}
	step := 1
	if e == bind.UTF16LE {
		step, start, needle = 2, start&^1, needle[:len(needle)&^1]
	}
	if len(needle) == 0 || from < 0 && !forward {
		return -1
	}
	return find(data, needle, start, step, forward)
}

// find returns the nearest place of needle, from start on or back, that is a multiple of step.
func find(data, needle []byte, start, step int, forward bool) int {
	for {
		var at int
		if forward {
			if at = bytes.Index(data[start:], needle); at >= 0 {
				at += start
			}
			start = at + 1
		} else {
			at = lastIndex(data[:min(start+len(needle), len(data))], needle)
			start = at - 1
		}
		if at < 0 || at%step == 0 {
			return at
		}
	}
}

// lastIndex is bytes.LastIndex, which goes a byte at a time, for only the part that has the needle.
func lastIndex(data, needle []byte) int {
	for size := 256; len(data) >= len(needle); size = min(2*size, 64<<10) {
		start := max(len(data)-size-2*len(needle), 0)
		if bytes.Contains(data[start:], needle) {
			return start + bytes.LastIndex(data[start:], needle)
		}
		data = data[:start+len(needle)-1]
	}
	return -1
}

func (m *Module) fill(c js.Call) js.Value {
	data, value, offset, end, encoding := m.this(c), c.Argument(0), c.Argument(1), c.Argument(2), c.Argument(3)
	if js.IsString(value) && (offset == js.Undefined || js.IsString(offset)) {
		offset, encoding = js.Undefined, offset
	} else if js.IsString(value) && js.IsString(end) {
		end, encoding = js.Undefined, end
	}
	pattern := m.pattern(value, encoding)
	if offset != js.Undefined {
		start, stop := m.position(offset, "offset", js.MaxSafeInteger, 0), m.position(end, "end", len(data), len(data))
		data = data[min(start, stop):stop]
	}
	m.repeat(data, pattern, value)
	return c.This
}

// pattern returns the bytes that fill repeats for a value.
func (m *Module) pattern(value, encoding js.Value) []byte {
	if js.IsString(value) {
		if !js.IsNullish(encoding) {
			m.rt.CheckString(encoding, "encoding")
		}
		if e, s := m.rt.CheckEncoding(encoding), value.(js.String); s.Length() > 0 {
			return e.Bytes(s)
		}
	} else if data, _ := js.Bytes(value); js.IsView(value) {
		return data
	}
	return []byte{byte(js.ToUint32(value))}
}

func (m *Module) repeat(room, pattern []byte, value js.Value) {
	if len(pattern) == 0 && len(room) > 0 {
		panic(m.rt.InvalidArgValue("value", value, "is invalid"))
	}
	for done := copy(room, pattern); done < len(room); {
		done += copy(room[done:], room[:done])
	}
}

var jsonShape = js.NewShape("type", "data")

func (m *Module) toJSON(c js.Call) js.Value {
	data := m.this(c)
	numbers := make([]js.Value, len(data))
	for i, b := range data {
		numbers[i] = js.Int(b)
	}
	return m.rt.Record(jsonShape, js.Str("Buffer"), m.rt.NewArray(numbers...))
}

func (m *Module) inspect(c js.Call) js.Value {
	rt, data, this := m.rt, m.this(c), js.AsObject(c.This)
	text := inspect.HexBytes(data, int(min(m.inspectMaxBytes, float64(len(data)))))
	if given := c.Argument(1); js.IsObject(given) && !slices.Contains(m.showing, this) {
		m.showing = append(m.showing, this)
		defer func() { m.showing = slices.Delete(m.showing, len(m.showing)-1, len(m.showing)) }()
		options, extras := inspect.Defaults(rt.JS()).With(given), rt.Create(nil)
		keys := js.AppendKeys(nil, this, options.Listing()|js.WithoutIndexes)
		for _, key := range keys {
			js.Put(extras, key, js.Get(this, key))
		}
		if len(keys) > 0 {
			if len(data) > 0 {
				text += ", "
			}
			options.BreakLength, options.Compact, options.Depth = inspect.Unlimited, inspect.CompactAlways, max(options.Depth, 0)
			shown := options.Inspect(rt.JS(), extras)
			text += shown[len("[Object: null prototype] { ") : len(shown)-len(" }")]
		}
	}
	name := "Buffer"
	if constructor := js.AsObject(js.Get(this, "constructor")); js.IsFunction(js.Or(constructor, js.Undefined)) && js.HasOwn(constructor, "name") {
		name = js.ToString(js.Get(constructor, "name"))
	}
	return js.Str("<" + name + " " + text + ">")
}
