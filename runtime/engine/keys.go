package engine

import (
	"github.com/dop251/goja/unistring"

	"github.com/gonode/gonode/runtime/engine/regex"
)

// A Listing says which of an object's own keys are wanted. The zero value is those of Object.keys.
type Listing uint8

// What a listing may add or leave out.
const (
	WithHidden Listing = 1 << iota
	WithSymbols
	// WithoutIndexes is for an array or a typed array, whose elements then take no time.
	WithoutIndexes
)

// AppendKeys appends an object's own keys, in order. Unlike Keys, it makes no string for each.
func AppendKeys(keys []Key, o *Object, which Listing) []Key {
	all := which&WithHidden != 0
	switch i := implOf(o); {
	case i.tab == &tables.array.itab && which&WithoutIndexes != 0 && !all: // it has only its length
	case isOrdinary(o) || which&WithoutIndexes != 0 && templatedOf(o) == nil:
		if all && arrayOf(o) != nil {
			filled(o)
		}
		for n, stored := range baseOf(o).ownProperties {
			if all || isEnumerable(stored) {
				keys = append(keys, Key{name: n})
			}
		}
	default:
		for _, key := range Keys(o, all) {
			keys = append(keys, KeyOf(key))
		}
	}
	if i := implOf(o); which&WithSymbols != 0 && (!i.tab.isLean() || (*baseObject)(i.data).symValues != nil) {
		for _, symbol := range SymbolKeys(o, all) {
			keys = append(keys, KeyOf(symbol))
		}
	}
	return keys
}

// Named returns the key of a property's name.
func Named(text string) Key {
	if IsASCII(text) {
		return Key{name: name(text)}
	}
	return Key{name: unistring.NewFromString(text)}
}

// Value returns the key as scripts see it: a string or a symbol.
func (k Key) Value() Value {
	if k.symbol != nil {
		return k.symbol
	}
	return stringOf(k.name)
}

// ASCII returns the key's text, unless it is a symbol or has other characters.
func (k Key) ASCII() (string, bool) {
	if k.symbol != nil || k.name.AsUtf16() != nil {
		return "", false
	}
	return string(k.name), true
}

// RecentKeys spares a reader of data, which keeps repeating its keys, from copying each again.
type RecentKeys [256]name

// Of returns the key of bytes that are all ASCII.
func (keys *RecentKeys) Of(text []byte) Key { return Key{name: recentName(keys, text)} }

func recentName[U regex.Unit](keys *RecentKeys, ascii []U) name {
	known := &keys[keyHash(ascii)%len(keys)]
	same := len(*known) == len(ascii)
	for i := 0; same && i < len(ascii); i++ {
		same = U((*known)[i]) == ascii[i]
	}
	if !same {
		*known = name(narrowed(ascii))
	}
	return *known
}

func keyHash[U regex.Unit](key []U) int {
	if len(key) == 0 {
		return 0
	}
	return len(key)*17 + int(key[0])*31 + int(key[len(key)/2])*5 + int(key[len(key)-1])
}
