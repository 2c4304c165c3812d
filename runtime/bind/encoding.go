package bind

import (
	"strings"

	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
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
	switch name {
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
	if lower := strings.ToLower(name); lower != name {
		return ParseEncoding(lower)
	}
	return UTF8, false
}

// CheckEncoding requires an encoding's name, or throws ERR_UNKNOWN_ENCODING. Undefined, null and
// the empty string mean UTF-8.
func (r *Realm) CheckEncoding(v js.Value) Encoding {
	if js.IsNullish(v) {
		return UTF8
	}
	name := js.ToString(v)
	e, ok := ParseEncoding(name)
	if !ok && name != "" {
		panic(r.UnknownEncoding(v))
	}
	return e
}

// UnknownEncoding returns ERR_UNKNOWN_ENCODING.
func (r *Realm) UnknownEncoding(name js.Value) *js.Object {
	return r.TypeError("ERR_UNKNOWN_ENCODING", inspect.Format(r.Realm, js.Str("Unknown encoding: %s"), name))
}

// MaxStringLength is the length of the longest string that V8 makes.
const MaxStringLength = 1<<29 - 24

// TakeText is Text for bytes that nothing else will use, and which the string may therefore keep.
func (r *Realm) TakeText(e Encoding, data []byte) js.String {
	if e == UTF8 && len(data) <= MaxStringLength && cap(data) <= 2*len(data) && IsASCII(data) {
		return js.ASCII(viewAsString(data))
	}
	return r.Text(e, data)
}

// Text is Encoding.Text for data of any size: it throws ERR_STRING_TOO_LONG where Node would.
func (r *Realm) Text(e Encoding, data []byte) js.String {
	length := len(data)
	switch e {
	case UTF16LE:
		length /= 2
	case Base64, Base64URL:
		length = (length + 2) / 3 * 4
	case Hex:
		length *= 2
	}
	if length > MaxStringLength {
		panic(r.PlainError("Error", "ERR_STRING_TOO_LONG", "Cannot create a string longer than 0x1fffffe8 characters"))
	}
	return e.Text(data)
}
