// Package clone is the structured clone algorithm, for structuredClone, messages and v8.serialize.
//
// All three go through version 15 of V8's wire format, so what Node serializes can be read here, and
// the reverse. A value is a tag and what that tag needs. Each object takes the next number as it
// is begun, by which later references find it.
package clone

// Version is that of the wire format.
const Version = 15

const (
	tagVersion   = 0xFF
	tagPadding   = 0
	tagHole      = '-'
	tagUndefined = '_'
	tagNull      = '0'
	tagTrue      = 'T'
	tagFalse     = 'F'
	tagInt32     = 'I'
	tagUint32    = 'U'
	tagDouble    = 'N'
	tagBigInt    = 'Z'
	tagUTF8      = 'S'
	tagLatin1    = '"'
	tagUTF16     = 'c'
	tagReference = '^'

	tagObject, tagObjectEnd = 'o', '{'
	tagSparse, tagSparseEnd = 'a', '@'
	tagDense, tagDenseEnd   = 'A', '$'
	tagMap, tagMapEnd       = ';', ':'
	tagSet, tagSetEnd       = '\'', ','

	tagDate         = 'D'
	tagRegExp       = 'R'
	tagTrueObject   = 'y'
	tagFalseObject  = 'x'
	tagNumberObject = 'n'
	tagBigIntObject = 'z'
	tagStringObject = 's'

	tagArrayBuffer = 'B'
	tagTransferred = 't'
	tagView        = 'V'
	tagHost        = '\\'

	tagError, tagErrorEnd = 'r', '.'
	tagMessage            = 'm'
	tagStack              = 's'
	tagCause              = 'c'
)

// A class is a built-in that the format names by one letter.
type class struct {
	tag  byte
	name string
}

var (
	errorClasses = [...]class{{'E', "EvalError"}, {'R', "RangeError"}, {'F', "ReferenceError"}, {'S', "SyntaxError"}, {'T', "TypeError"}, {'U', "URIError"}}
	viewClasses  = [...]class{
		{'B', "Uint8Array"}, {'b', "Int8Array"}, {'C', "Uint8ClampedArray"}, {'w', "Int16Array"}, {'W', "Uint16Array"},
		{'d', "Int32Array"}, {'D', "Uint32Array"}, {'h', "Float16Array"}, {'f', "Float32Array"}, {'F', "Float64Array"},
		{'q', "BigInt64Array"}, {'Q', "BigUint64Array"}, {'?', "DataView"},
	}
)

func tagOf(classes []class, name string) (byte, bool) {
	for _, c := range classes {
		if c.name == name {
			return c.tag, true
		}
	}
	return 0, false
}

func nameOf(classes []class, tag byte) string {
	for _, c := range classes {
		if c.tag == tag {
			return c.name
		}
	}
	return ""
}

// regExpFlags has each flag at the place of its bit.
const regExpFlags = "gimyus-dv"
