package engine

// This file converts between Go's UTF-8 and the code units of strings. Even text that is not ASCII is
// mostly so, and its runs of ASCII go a word at a time.

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"

	"github.com/dop251/goja/unistring"
)

// These are the bits of a word that ASCII bytes, or ASCII code units, never have.
const pastASCIIBytes, pastASCIIUnits = 0x8080808080808080, 0xff80ff80ff80ff80

// Wide is Str for text that is not ASCII. It copies s, and also reports whether it was valid.
func Wide(s string) (text String, valid bool) {
	// No character takes more code units than bytes, and counting them first would cost a second pass.
	units, n := make([]uint16, len(s)+1), 1
	units[0], valid = unistring.BOM, true
	for i := 0; i < len(s); {
		c, size := rune(s[i]), 1
		switch rest := s[i:]; {
		case c < utf8.RuneSelf && len(rest) >= 8:
			eight := word(rest)
			widen((*[8]uint16)(units[n:]), eight) // what is not ASCII gets overwritten
			if eight&pastASCIIBytes == 0 {
				i, n = i+8, n+8
			} else {
				run := bits.TrailingZeros64(eight&pastASCIIBytes) / 8
				i, n = i+run, n+run
			}
			continue
		case c < utf8.RuneSelf:
		case 0xc2 <= c && c < 0xe0 && len(rest) >= 2 && !utf8.RuneStart(rest[1]):
			c, size = c&0x1f<<6|rune(rest[1]&0x3f), 2
		case 0xe0 < c && c < 0xed && len(rest) >= 3 && !utf8.RuneStart(rest[1]) && !utf8.RuneStart(rest[2]):
			c, size = c&0xf<<12|rune(rest[1]&0x3f)<<6|rune(rest[2]&0x3f), 3
		default:
			if c, size = utf8.DecodeRuneInString(rest); size == 1 {
				valid = false
			} else if c > 0xffff {
				first, second := utf16.EncodeRune(c)
				units[n], c = uint16(first), second
				n++
			}
		}
		units[n] = uint16(c)
		i, n = i+size, n+1
	}
	if units = units[:n]; 2*n < cap(units) {
		units = slices.Clone(units)
	}
	return unicodeString(units), valid
}

// widen stores eight bytes as code units.
func widen(units *[8]uint16, bytes uint64) {
	spread := func(half uint64) uint64 {
		half = (half | half<<16) & 0x0000ffff0000ffff
		return (half | half<<8) & 0x00ff00ff00ff00ff
	}
	to := (*[16]byte)(unsafe.Pointer(units))
	binary.LittleEndian.PutUint64(to[:], spread(bytes&0xffffffff))
	binary.LittleEndian.PutUint64(to[8:], spread(bytes>>32))
}

// widenAll copies each byte of s to a code unit.
func widenAll(units []uint16, s string) {
	for ; len(s) >= 8; units, s = units[8:], s[8:] {
		widen((*[8]uint16)(units), word(s))
	}
	for i := range len(s) {
		units[i] = uint16(s[i])
	}
}

// Latin1 returns the JavaScript string that has one code unit for each byte of s.
func Latin1(s string) String {
	if IsASCII(s) {
		return asciiString(s)
	}
	units := make([]uint16, len(s)+1)
	units[0] = unistring.BOM
	widenAll(units[1:], s)
	return unicodeString(units)
}

// fourUnits reads code units as a word. Every processor that gonode is built for is little-endian.
func fourUnits(units []uint16) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Pointer((*[4]uint16)(units)))[:])
}

// narrow is the reverse of widen, for the low bytes of four code units.
func narrow(units uint64) uint32 {
	units &= 0x00ff00ff00ff00ff
	units = (units | units>>8) & 0x0000ffff0000ffff
	return uint32(units | units>>16)
}

// AppendLowBytes appends the low byte of each code unit.
func AppendLowBytes(text []byte, units []uint16) []byte {
	text = slices.Grow(text, len(units))
	for ; len(units) >= 4; units = units[4:] {
		text = binary.LittleEndian.AppendUint32(text, narrow(fourUnits(units)))
	}
	for _, unit := range units {
		text = append(text, byte(unit))
	}
	return text
}

func allASCII(units []uint16) bool {
	for len(units) >= 4 && fourUnits(units)&pastASCIIUnits == 0 {
		units = units[4:]
	}
	return !slices.ContainsFunc(units, func(unit uint16) bool { return unit >= utf8.RuneSelf })
}

// UTF16 returns the JavaScript string of these code units.
func UTF16(units []uint16) String {
	if !allASCII(units) {
		return unicodeString(append([]uint16{unistring.BOM}, units...))
	}
	text := AppendLowBytes(nil, units)
	return asciiString(unsafe.String(unsafe.SliceData(text), len(text)))
}

// UTF8Length returns how many bytes AppendUTF8 makes of some code units.
func UTF8Length(units []uint16) int {
	const each = 0x0001000100010001
	// reaching has the top bit of each of four units that is at least limit.
	reaching := func(four, limit uint64) uint64 {
		return (four&(0x7fff*each) + (0x8000-limit)*each | four) & (0x8000 * each)
	}
	n := len(units)
	for i := 0; i < len(units); {
		if len(units)-i >= 4 {
			if four := fourUnits(units[i:]); four&(0x8000*each) == 0 || reaching(four^0xd800*each, 0x800) == 0x8000*each { // no surrogates
				n, i = n+bits.OnesCount64(reaching(four, 0x80)|reaching(four, 0x800)>>1), i+4
				continue
			}
		}
		for end := min(i+4, len(units)); i < end; i++ {
			switch unit := units[i]; {
			case unit < utf8.RuneSelf:
			case unit < 0x800:
				n++
			case unit&0xfc00 == 0xdc00 && i > 0 && units[i-1]&0xfc00 == 0xd800: // a pair takes four bytes
			default:
				n += 2
			}
		}
	}
	return n
}

// AppendUTF8 appends code units as UTF-8. A lone surrogate becomes U+FFFD.
func AppendUTF8(text []byte, units []uint16) []byte {
	for i := 0; i < len(units); {
		if len(units)-i >= 4 {
			if four := fourUnits(units[i:]); four&pastASCIIUnits == 0 {
				text, i = binary.LittleEndian.AppendUint32(text, narrow(four)), i+4
				continue
			}
		}
		for end := min(i+4, len(units)); i < end; i++ {
			switch c := rune(units[i]); {
			case c < utf8.RuneSelf:
				text = append(text, byte(c))
			case c < 0x800:
				text = append(text, 0xc0|byte(c>>6), 0x80|byte(c)&0x3f)
			case !utf16.IsSurrogate(c):
				text = append(text, 0xe0|byte(c>>12), 0x80|byte(c>>6)&0x3f, 0x80|byte(c)&0x3f)
			case c < 0xdc00 && i+1 < len(units) && units[i+1]&0xfc00 == 0xdc00:
				i++
				text = utf8.AppendRune(text, utf16.DecodeRune(c, rune(units[i])))
			default:
				text = append(text, string(utf8.RuneError)...)
			}
		}
	}
	return text
}
