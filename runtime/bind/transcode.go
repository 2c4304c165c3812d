package bind

import (
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"

	"github.com/dop251/goja_nodejs/buffer"
	"golang.org/x/text/encoding/unicode"

	"github.com/gonode/gonode/runtime/bulk"
	js "github.com/gonode/gonode/runtime/engine"
)

// viewAsString shares data with the string, so data must not change while the string is in use.
func viewAsString(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

// unitBytes returns the memory of code units, which is little-endian on every processor that gonode is built for.
func unitBytes(units []uint16) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(units))), 2*len(units))
}

// lowBytes returns the low byte of each code unit. The result must not be changed.
func lowBytes(s js.String) []byte {
	ascii, units := js.Contents(s)
	if units == nil {
		return unsafe.Slice(unsafe.StringData(ascii), len(ascii))
	}
	return js.AppendLowBytes(nil, units)
}

// Bytes returns the bytes that a string stands for, as Buffer.from does.
func (e Encoding) Bytes(s js.String) []byte { return e.Append(nil, s) }

// Append appends the bytes that a string stands for.
func (e Encoding) Append(data []byte, s js.String) []byte {
	switch e {
	case UTF8:
		ascii, units := js.Contents(s)
		if units == nil {
			return append(data, ascii...)
		}
		return js.AppendUTF8(slices.Grow(data, js.UTF8Length(units)), units)
	case UTF16LE:
		return append(data, unitBytes(js.CodeUnits(s))...)
	case Base64, Base64URL:
		return appendBase64(data, lowBytes(s), e == Base64URL)
	case Hex:
		return bulk.AppendFromHex(data, lowBytes(s))
	}
	ascii, units := js.Contents(s)
	return js.AppendLowBytes(append(data, ascii...), units)
}

// appendBase64 takes either alphabet, skips all other characters, and stops at the first equals sign.
func appendBase64(data, text []byte, likelyForURL bool) []byte {
	if end := strings.IndexByte(viewAsString(text), '='); end >= 0 {
		text = text[:end]
	}
	data, ok := bulk.AppendFromBase64(data, text, likelyForURL)
	if ok {
		return data
	}
	digits := slices.DeleteFunc(slices.Clone(text), func(c byte) bool {
		return !('a' <= c|0x20 && c|0x20 <= 'z' || '/' <= c && c <= '9' || c == '+' || c == '-' || c == '_')
	})
	if len(digits)%4 == 1 {
		digits = digits[:len(digits)-1] // on its own it holds no byte
	}
	data, _ = buffer.Base64DecodeAppend(data, viewAsString(digits))
	return data
}

// ByteLength returns Buffer.byteLength(s), which for base64 and hex supposes that s is well formed.
func (e Encoding) ByteLength(s js.String) int {
	n := s.Length()
	switch e {
	case UTF8:
		if _, units := js.Contents(s); units != nil {
			return js.UTF8Length(units)
		}
	case UTF16LE:
		return 2 * n
	case Hex:
		return n / 2
	case Base64, Base64URL:
		for n > max(s.Length()-2, 0) && s.CharAt(n-1) == '=' {
			n--
		}
		return n * 3 / 4
	}
	return n
}

// Write puts as many whole characters of s into room as fit, and returns the number of bytes.
func (e Encoding) Write(room []byte, s js.String) int {
	if e <= ASCII && s.Length() > len(room) {
		s = s.Substring(0, len(room)+1) // each unit takes a byte at least
	}
	if e.ByteLength(s) <= len(room) && e <= ASCII {
		return len(e.Append(room[:0], s))
	}
	data := e.Bytes(s)
	n := min(len(room), len(data))
	for n > 0 && n < len(data) && (e == UTF8 && !utf8.RuneStart(data[n]) || e == UTF16LE && n%2 == 1) {
		n--
	}
	return copy(room, data[:n])
}

// Text returns the string that stands for some bytes, as a Buffer's toString does.
func (e Encoding) Text(data []byte) js.String {
	switch e {
	case UTF16LE:
		if len(data) < 2 {
			return js.ASCII("")
		}
		return js.UTF16(unsafe.Slice((*uint16)(unsafe.Pointer(&data[0])), len(data)/2)) // which is copied
	case Latin1:
		if !IsASCII(data) {
			return js.Latin1(viewAsString(data)) // which is copied
		}
	case ASCII:
		low := make([]byte, len(data))
		for i, b := range data {
			low[i] = b &^ utf8.RuneSelf
		}
		return js.ASCII(viewAsString(low))
	case Base64, Base64URL:
		return js.ASCII(viewAsString(bulk.Base64(data, e == Base64URL)))
	case Hex:
		return js.ASCII(viewAsString(bulk.Hex(data)))
	}
	if js.IsASCII(viewAsString(data)) {
		return js.CopyASCII(data)
	}
	text, valid := js.Wide(viewAsString(data))
	if !valid {
		// Go replaces each bad byte, and the Encoding Standard each broken sequence.
		data, _ = unicode.UTF8.NewDecoder().Bytes(data)
		text, _ = js.Wide(viewAsString(data))
	}
	return text
}

// A Decoder turns a stream of bytes into strings, holding back a character until all of it has come.
type Decoder struct {
	Encoding Encoding
	held     []byte
}

// Held returns the bytes of the unfinished character.
func (d *Decoder) Held() []byte { return d.held }

// Write returns the text that data completes.
func (d *Decoder) Write(data []byte) js.String {
	if len(d.held) > 0 {
		data = slices.Concat(d.held, data)
	}
	whole := len(data) - d.Encoding.Unfinished(data)
	d.held = append(d.held[:0], data[whole:]...)
	return d.Encoding.Text(data[:whole])
}

// End returns what the bytes held back stand for, and starts afresh.
func (d *Decoder) End() js.String {
	text := d.Encoding.Text(d.held)
	d.held = d.held[:0]
	return text
}

// Unfinished returns how many bytes at the end of data need more to make a character.
func (e Encoding) Unfinished(data []byte) int {
	n := len(data)
	switch e {
	case UTF8:
		for back := 1; back <= min(n, utf8.UTFMax-1); back++ {
			if utf8.RuneStart(data[n-back]) {
				if utf8.FullRune(data[n-back:]) {
					break
				}
				return back
			}
		}
	case UTF16LE:
		odd := n % 2
		if n >= 2 && utf16.DecodeRune(rune(binary.LittleEndian.Uint16(data[n-odd-2:])), 0xdc00) != utf8.RuneError {
			return odd + 2 // the first half of a pair
		}
		return odd
	case Base64, Base64URL:
		return n % 3
	}
	return 0
}
