package buffer

import (
	"slices"
	"strings"

	"github.com/gonode/gonode/runtime/bind"
	"github.com/gonode/gonode/runtime/bulk"
	js "github.com/gonode/gonode/runtime/engine"
)

func (m *Module) defineText(proto bind.Props) {
	for _, name := range []string{"ascii", "base64", "base64url", "latin1", "hex", "ucs2", "utf8"} {
		e, _ := bind.ParseEncoding(name)
		proto.Method(name+"Slice", 0, func(c js.Call) js.Value { return m.slice(e, c) })
		proto.Method(name+"Write", 0, func(c js.Call) js.Value {
			data, offset, length := m.this(c), js.ToInteger(c.Argument(1)), c.Argument(2)
			if offset < 0 || offset > float64(len(data)) {
				panic(m.outOfBounds("offset"))
			}
			if data = data[int(offset):]; js.ToInteger(length) < 0 || e <= bind.ASCII && e != bind.UTF16LE && js.ToInteger(length) > float64(len(data)) {
				panic(m.outOfBounds("length"))
			} else if length != js.Undefined {
				data = data[:clamp(length, len(data))]
			}
			return m.encode(e, data, c.Argument(0))
		})
	}
	proto.Value("toLocaleString", proto.Method("toString", 3, m.toString))
	proto.Method("write", 4, m.write)
}

func (m *Module) slice(e bind.Encoding, c js.Call) js.Value {
	data := m.this(c)
	start, end := js.ToInteger(c.Argument(0)), js.ToInteger(js.Or(c.Argument(1), js.Int(len(data))))
	if start > float64(len(data)) {
		panic(m.outOfBounds("start"))
	}
	if start < 0 || end < 0 || end > float64(len(data)) {
		panic(m.rt.PlainError("RangeError", "ERR_OUT_OF_RANGE", "Index out of range"))
	}
	return m.rt.Text(e, data[int(start):int(max(start, end))])
}

func (m *Module) toString(c js.Call) js.Value {
	data := m.this(c)
	if len(c.Arguments) > 1 {
		start, end := clamp(c.Argument(1), len(data)), clamp(js.Or(c.Argument(2), js.Int(len(data))), len(data))
		data = data[min(start, end):end]
	}
	if len(data) == 0 {
		return js.Str("")
	}
	return m.rt.Text(m.encoding(c.Argument(0)), data)
}

func (m *Module) write(c js.Call) js.Value {
	data, offset, length, encoding := m.this(c), c.Argument(1), c.Argument(2), c.Argument(3)
	switch {
	case offset == js.Undefined:
		length, encoding = js.Undefined, js.Undefined
	case length == js.Undefined && js.IsString(offset):
		offset, encoding = js.Undefined, offset
	case js.IsString(length):
		length, encoding = js.Undefined, length
	}
	start := m.position(offset, "offset", len(data), 0)
	end := min(start+m.position(length, "length", len(data), len(data)), len(data))
	if !encoding.ToBoolean() {
		encoding = js.Undefined
	}
	return m.encode(m.encoding(encoding), data[start:end], c.Argument(0))
}

func (m *Module) encode(e bind.Encoding, room []byte, text js.Value) js.Value {
	if !js.IsString(text) {
		panic(m.rt.PlainError("TypeError", "ERR_INVALID_ARG_TYPE", "argument must be a string"))
	}
	return js.Int(e.Write(room, text.(js.String)))
}

func (m *Module) input(c js.Call) []byte {
	input := c.Argument(0)
	if js.BrandOf(input) != js.BrandTypedArray && !isArrayBuffer(input) {
		panic(m.rt.InvalidArgType("input", input, "ArrayBuffer", "Buffer", "TypedArray"))
	}
	if memory, _, _ := js.View(input); js.IsDetached(js.Or(memory, input)) {
		panic(m.rt.PlainError("Error", "ERR_INVALID_STATE", "Cannot validate on a detached buffer"))
	}
	data, _ := js.Bytes(input)
	return data
}

func (m *Module) isUTF8(c js.Call) js.Value { return js.Bool(bulk.IsUTF8(m.input(c))) }

func (m *Module) isASCII(c js.Call) js.Value { return js.Bool(bind.IsASCII(m.input(c))) }

func (m *Module) transcode(c js.Call) js.Value {
	source := m.checkUint8Array(c.Argument(0), "source")
	if len(source) == 0 {
		return m.rt.NewBuffer(nil)
	}
	var sides [2]bind.Encoding
	for i := range sides {
		e, known := bind.ParseEncoding(js.ToString(c.Argument(i + 1)))
		if sides[i] = e; !known || e > bind.ASCII {
			err := m.rt.PlainError("Error", "U_ILLEGAL_ARGUMENT_ERROR", "Unable to transcode Buffer [U_ILLEGAL_ARGUMENT_ERROR]")
			js.Put(err, "errno", js.Int(1))
			panic(err)
		}
	}
	if sides[0] == bind.ASCII {
		sides[0] = bind.Latin1
	}
	text, highest := m.rt.Text(sides[0], source), rune(0xff)
	switch sides[1] {
	case bind.ASCII:
		highest = 0x7f
	case bind.UTF8, bind.UTF16LE:
		return m.rt.NewBuffer(sides[1].Bytes(text))
	}
	narrow := make([]byte, 0, text.Length())
	for _, r := range js.ToString(text) {
		if r > highest {
			r = '?'
		}
		narrow = append(narrow, byte(r))
	}
	return m.rt.NewBuffer(narrow)
}

func (m *Module) webInput(c js.Call) js.String {
	if len(c.Arguments) == 0 {
		panic(m.rt.MissingArgs("input"))
	}
	return js.ToJSString(c.Argument(0))
}

func (m *Module) btoa(c js.Call) js.Value {
	text := m.webInput(c)
	if _, units := js.Contents(text); slices.ContainsFunc(units, func(unit uint16) bool { return unit > 0xff }) {
		panic(m.rt.DOMException("Invalid character", "InvalidCharacterError"))
	}
	return m.rt.Text(bind.Base64, bind.Latin1.Bytes(text))
}

// atob is the Infra Standard's forgiving base64, which allows white space and no padding.
func (m *Module) atob(c js.Call) js.Value {
	text := js.ToString(m.webInput(c))
	for _, space := range []string{" ", "\t", "\n", "\f", "\r"} {
		text = strings.ReplaceAll(text, space, "")
	}
	if len(text)%4 == 0 {
		text = strings.TrimSuffix(strings.TrimSuffix(text, "="), "=")
	}
	if data, ok := bulk.AppendFromBase64(nil, []byte(text), false); ok {
		return bind.Latin1.Text(data)
	}
	if _, ok := bulk.AppendFromBase64(nil, []byte(text+"A"), false); ok {
		panic(m.rt.DOMException("The string to be decoded is not correctly encoded.", "InvalidCharacterError"))
	}
	panic(m.rt.DOMException("Invalid character", "InvalidCharacterError"))
}
