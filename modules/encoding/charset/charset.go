// Package charset decodes the encodings of the Encoding Standard, a piece at a time, into UTF-8.
package charset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gonode/gonode/runtime/bulk"
	"github.com/gonode/gonode/runtime/late"
)

// A Decoder decodes one stream after another.
type Decoder struct {
	// Name is the standard's name for the encoding.
	Name string
	// Fatal makes bad input an error, where it would become U+FFFD.
	Fatal bool
	// KeepBOM lets through the byte order mark that may begin a stream.
	KeepBOM bool

	convert converter
	reset   func()
	held    []byte
	begun   bool
}

// A converter decodes as much of data as it can, which is all unless more is to come.
type converter func(data []byte, more bool) (text []byte, used int, valid bool)

// NewDecoder returns a decoder for an encoding's label, or nil if there is no such encoding.
func NewDecoder(label string) *Decoder {
	late.Text()
	label = strings.Trim(label, "\t\n\f\r ")
	encoding, err := htmlindex.Get(label)
	if err != nil || strings.ContainsFunc(label, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil
	}
	d := &Decoder{reset: func() {}}
	switch d.Name, _ = htmlindex.Name(encoding); d.Name {
	case "replacement":
		return nil
	case "utf-8":
		d.convert = fromUTF8
	case "utf-16le":
		d.convert = fromUTF16(binary.LittleEndian)
	case "utf-16be":
		d.convert = fromUTF16(binary.BigEndian)
	case "iso-8859-8-i":
		d.convert = fromSingleBytes(charmap.ISO8859_8)
	default:
		if table, ok := encoding.(*charmap.Charmap); ok {
			d.convert = fromSingleBytes(table)
			break
		}
		if d.Name == "gbk" { // the standard decodes it as its superset
			encoding, _ = htmlindex.Get("gb18030")
		}
		decoder := encoding.NewDecoder()
		d.convert, d.reset = fromTransformer(decoder), decoder.Reset
	}
	return d
}

// Decode returns the text that data completes, which may share data's memory. Unless more is to
// come, the stream ends. It fails only if the decoder is fatal.
func (d *Decoder) Decode(data []byte, more bool) (text []byte, ok bool) {
	if len(d.held) > 0 {
		data = slices.Concat(d.held, data)
	}
	text, used, valid := d.convert(data, more)
	d.held = append(d.held[:0], data[used:]...)
	if len(text) > 0 && !d.begun {
		if d.begun = true; !d.KeepBOM && strings.HasPrefix(d.Name, "utf-") {
			text = bytes.TrimPrefix(text, []byte("\ufeff"))
		}
	}
	if ok = valid || !d.Fatal; !more || !ok {
		d.held, d.begun = d.held[:0], false
		d.reset()
	}
	return text, ok
}

func fromUTF8(data []byte, more bool) (text []byte, used int, valid bool) {
	used = len(data)
	for start := len(data) - 1; more && start >= max(len(data)-utf8.UTFMax+1, 0); start-- {
		if utf8.RuneStart(data[start]) {
			if !utf8.FullRune(data[start:]) {
				used = start
			}
			break
		}
	}
	if text, valid = data[:used], bulk.IsUTF8(data[:used]); !valid {
		text, _ = unicode.UTF8.NewDecoder().Bytes(text) // it never fails
	}
	return text, used, valid
}

func fromUTF16(order binary.ByteOrder) converter {
	return func(data []byte, more bool) (text []byte, used int, valid bool) {
		text, valid = make([]byte, 0, len(data)), true
		for len(data)-used >= 2 {
			r, size := rune(order.Uint16(data[used:])), 2
			if first := r&0xfc00 == 0xd800; first && len(data)-used < 4 {
				break
			} else if first && order.Uint16(data[used+2:])&0xfc00 == 0xdc00 {
				r, size = utf16.DecodeRune(r, rune(order.Uint16(data[used+2:]))), 4
			}
			text, used, valid = utf8.AppendRune(text, r), used+size, valid && !utf16.IsSurrogate(r)
		}
		if used < len(data) && !more {
			return utf8.AppendRune(text, utf8.RuneError), len(data), false
		}
		return text, used, valid
	}
}

func fromSingleBytes(table *charmap.Charmap) converter {
	return func(data []byte, _ bool) (text []byte, used int, valid bool) {
		text, valid = make([]byte, 0, len(data)), true
		for _, b := range data {
			r := rune(b)
			// The standard keeps the controls that x/text leaves undefined.
			if b >= utf8.RuneSelf && (b >= 0xa0 || table.DecodeByte(b) != utf8.RuneError) {
				r = table.DecodeByte(b)
			}
			text, valid = utf8.AppendRune(text, r), valid && r != utf8.RuneError
		}
		return text, len(data), valid
	}
}

func fromTransformer(decoder transform.Transformer) converter {
	return func(data []byte, more bool) (text []byte, used int, valid bool) {
		for err := transform.ErrShortDst; errors.Is(err, transform.ErrShortDst); {
			text = slices.Grow(text, 2*(len(data)-used)+2*utf8.UTFMax)
			var written, read int
			written, read, err = decoder.Transform(text[len(text):cap(text)], data[used:], !more)
			text, used = text[:len(text)+written], used+read
		}
		return text, used, !bytes.Contains(text, []byte(string(utf8.RuneError)))
	}
}
