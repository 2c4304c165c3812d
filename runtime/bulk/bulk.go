// Package bulk does the work on bytes that vector instructions make many times faster.
package bulk

import (
	"slices"

	"github.com/segmentio/asm/base64"
	"github.com/segmentio/asm/utf8"

	"github.com/gonode/gonode/runtime/late"
)

// IsUTF8 reports whether data is well-formed UTF-8.
func IsUTF8(data []byte) bool {
	late.Text()
	return utf8.Valid(data)
}

// Base64 returns data in base64 with padding, or in the alphabet for URLs without.
func Base64(data []byte, forURL bool) []byte {
	late.Text()
	encoding := base64.StdEncoding
	if forURL {
		encoding = base64.RawURLEncoding
	}
	text := make([]byte, encoding.EncodedLen(len(data)))
	encoding.Encode(text, data)
	return text
}

// AppendFromBase64 appends the bytes that text stands for. It has no padding, and may have line breaks.
func AppendFromBase64(data, text []byte, forURL bool) (_ []byte, ok bool) {
	late.Text()
	encoding := base64.RawStdEncoding
	if forURL {
		encoding = base64.RawURLEncoding
	}
	room := encoding.DecodedLen(len(text))
	data = slices.Grow(data, room)
	n, err := encoding.Decode(data[len(data):][:room], text)
	if err != nil {
		return data, false
	}
	return data[:len(data)+n], true
}
