package bulk

// What no library has vector code for goes eight bytes at a time, in a word.

import (
	"encoding/binary"
	"encoding/hex"
	"math/bits"
	"slices"
	"unsafe"
)

// eachByte, times a byte, is a word of that byte.
const eachByte = 0x0101010101010101

// Hex returns data in lowercase hexadecimal.
func Hex(data []byte) []byte {
	text := make([]byte, 2*len(data))
	rest := text
	for ; len(data) >= 4 && len(rest) >= 8; data, rest = data[4:], rest[8:] {
		spread := uint64(binary.LittleEndian.Uint32(data))
		spread = (spread | spread<<16) & 0x0000ffff0000ffff
		spread = (spread | spread<<8) & 0x00ff00ff00ff00ff
		binary.LittleEndian.PutUint64(rest, hexDigits((spread>>4|spread<<8)&(0x0f*eachByte)))
	}
	hex.Encode(rest, data)
	return text
}

// hexDigits turns each byte of a word, which is below 16, into its digit.
func hexDigits(nibbles uint64) uint64 {
	isLetter := (nibbles + 6*eachByte) >> 4 & eachByte
	return nibbles + '0'*eachByte + isLetter*('a'-'0'-10)
}

// AppendFromHex appends the bytes that text stands for, as far as its first bad digit.
func AppendFromHex(data, text []byte) []byte {
	for data = slices.Grow(data, len(text)/2); len(text) >= 8; text = text[8:] {
		digits := binary.LittleEndian.Uint64(text)
		isLetter := digits >> 6 & eachByte
		nibbles := (digits + 9*isLetter) & (0x0f * eachByte)
		if hexDigits(nibbles) != digits|isLetter<<5 {
			break
		}
		packed := (nibbles<<4 | nibbles>>8) & 0x00ff00ff00ff00ff
		packed = (packed | packed>>8) & 0x0000ffff0000ffff
		data = binary.LittleEndian.AppendUint32(data, uint32(packed|packed>>16))
	}
	data, _ = hex.AppendDecode(data, text) // which keeps what precedes the fault
	return data
}

// Swap reverses the bytes of each element of data, whose size is 2, 4 or 8.
func Swap(data []byte, size int) {
	const lowBytes = 0x00ff00ff00ff00ff
	var words []uint64
	if len(data) >= 8 {
		words = unsafe.Slice((*uint64)(unsafe.Pointer(&data[0])), len(data)/8)
	}
	switch size {
	case 2:
		for i, word := range words {
			words[i] = word&lowBytes<<8 | word>>8&lowBytes
		}
	case 4:
		for i, word := range words {
			words[i] = bits.RotateLeft64(bits.ReverseBytes64(word), 32)
		}
	default:
		for i, word := range words {
			words[i] = bits.ReverseBytes64(word)
		}
	}
	for element := range slices.Chunk(data[8*len(words):], size) {
		slices.Reverse(element)
	}
}
