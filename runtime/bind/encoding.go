package bind

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"strings"
	"unicode/utf8"

	"github.com/dop251/goja_nodejs/buffer"

	js "github.com/gonode/gonode/runtime/engine"
)

// An Encoding is one of Node's ways to turn strings into bytes and back.
type Encoding uint8

// The encodings. The zero value is UTF-8.
const (
	UTF8 Encoding = iota
	UTF16LE
	Latin1
	ASCII
	Base64
	Base64URL
	Hex
)

// String returns the encoding's usual name.
func (e Encoding) String() string {
	return [...]string{"utf8", "utf16le", "latin1", "ascii", "base64", "base64url", "hex"}[e]
}

// ParseEncoding finds an encoding by any of its names, in any case.
func ParseEncoding(name string) (Encoding, bool) {
	switch strings.ToLower(name) {
	case "utf8", "utf-8":
		return UTF8, true
	case "utf16le", "utf-16le", "ucs2", "ucs-2":
		return UTF16LE, true
	case "latin1", "binary":
		return Latin1, true
	case "ascii":
		return ASCII, true
	case "base64":
		return Base64, true
	case "base64url":
		return Base64URL, true
	case "hex":
		return Hex, true
	}
	return UTF8, false
}

// CheckEncoding requires an encoding's name, or throws ERR_UNKNOWN_ENCODING. Undefined, null and
// the empty string mean UTF-8.
func (r *Realm) CheckEncoding(v js.Value) Encoding {
	if js.IsNullish(v) {
		return UTF8
	}
	name := v.String()
	e, ok := ParseEncoding(name)
	if !ok && name != "" {
		if !js.IsString(v) {
			name = r.Inspect(v)
		}
		panic(r.TypeError("ERR_UNKNOWN_ENCODING", "Unknown encoding: %s", name))
	}
	return e
}

// Bytes returns the bytes that a string stands for, as Buffer.from does.
func (e Encoding) Bytes(s js.String) []byte { return e.Append(nil, s) }

// Append appends the bytes that a string stands for.
func (e Encoding) Append(data []byte, s js.String) []byte {
	ascii, units := js.Contents(s)
	switch e {
	case UTF8:
		return js.AppendUTF8(append(data, ascii...), units)
	case UTF16LE:
		for i := range s.Length() {
			data = binary.LittleEndian.AppendUint16(data, s.CharAt(i))
		}
	case Latin1, ASCII:
		data = append(data, ascii...)
		for _, unit := range units {
			data = append(data, byte(unit))
		}
	case Base64, Base64URL:
		data, _ = buffer.Base64DecodeAppend(data, js.ToString(s))
	case Hex:
		data, _ = hex.AppendDecode(data, Latin1.Bytes(s)) // Node keeps what precedes a bad digit
	}
	return data
}

// Text returns the string that stands for some bytes, as a Buffer's toString does.
func (e Encoding) Text(data []byte) js.String {
	switch e {
	case UTF16LE:
		units := make([]uint16, len(data)/2)
		for i := range units {
			units[i] = binary.LittleEndian.Uint16(data[2*i:])
		}
		return js.UTF16(units)
	case Latin1:
		return js.Latin1(string(data))
	case ASCII:
		low := make([]byte, len(data))
		for i, b := range data {
			low[i] = b &^ utf8.RuneSelf
		}
		return js.Str(string(low))
	case Base64:
		return js.Str(base64.StdEncoding.EncodeToString(data))
	case Base64URL:
		return js.Str(base64.RawURLEncoding.EncodeToString(data))
	case Hex:
		return js.Str(hex.EncodeToString(data))
	default:
		return js.Str(string(data))
	}
}
