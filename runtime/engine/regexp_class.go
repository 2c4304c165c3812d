package engine

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/gonode/gonode/runtime/engine/regex"
)

// flagNames has the property for each of regex.FlagLetters.
var flagNames = [...]string{"hasIndices", "global", "ignoreCase", "multiline", "dotAll", "unicode", "unicodeSets", "sticky"}

type flagGetter struct {
	key    name
	getter *Object
}

func (r *Realm) regExpClass() *regExps {
	if r.regExps != nil {
		return r.regExps
	}
	x := &regExps{Realm: r, proto: r.NewObject(), cache: map[patternKey]*regExp{}, lastSubject: Str(""), lastInput: Str("")}
	r.regExps, x.matcher.Interrupt = x, &r.machine.interrupted
	x.class = r.NewConstructor("RegExp", 2, func(c Call) Value { return x.construct(c.Arguments, nil) }, x.construct)
	Define(x.class, "prototype", x.proto, 0)
	Define(x.proto, "constructor", x.class, Hidden)
	DefineGetter(r, x.class, SymSpecies, func(c Call) Value { return c.This })
	DefineMethod(r, x.class, "escape", 1, x.escape)
	x.defineStatics()
	x.defineGetters()

	x.execFunction = regExpMethod(x, "exec", 1, func(o *Object, subject String, _ Call) Value { return x.resultOf(x.builtinExec(o, subject)) })
	regExpMethod(x, "test", 1, func(o *Object, subject String, _ Call) Value { m := x.exec(o, subject); return Bool(m.found()) })
	regExpMethod(x, SymMatch, 1, x.match)
	regExpMethod(x, SymMatchAll, 1, x.matchAll)
	regExpMethod(x, SymReplace, 2, x.replace)
	regExpMethod(x, SymSearch, 1, x.search)
	regExpMethod(x, SymSplit, 2, x.split)
	DefineMethod(r, x.proto, "compile", 2, x.recompile)
	DefineMethod(r, x.proto, "toString", 0, func(c Call) Value {
		defer r.Descend()()
		o := x.object(c.This, "toString")
		source := Concat(Str("/"), ToJSString(Get(o, "source")))
		return Concat(Concat(source, Str("/")), ToJSString(Get(o, "flags")))
	})
	return x
}

func (x *regExps) object(this Value, method string) *Object {
	if AsObject(this) == nil {
		x.Incompatible(this, "RegExp.prototype."+method)
	}
	return AsObject(this)
}

// regExpMethod defines a method whose first argument is the subject.
func regExpMethod[K AnyKey](x *regExps, key K, length int, call func(o *Object, subject String, c Call) Value) *Object {
	method := functionName(keyOf(key))
	return DefineMethod(x.Realm, x.proto, key, length, func(c Call) Value {
		return call(x.object(c.This, method), ToJSString(c.Argument(0)), c)
	})
}

func (x *regExps) defineGetters() {
	define := func(key string, get Func) {
		DefineGetter(x.Realm, x.proto, key, get)
		p, _ := Own(x.proto, key)
		x.getters = append(x.getters, flagGetter{name(key), p.Getter})
	}
	define("flags", func(c Call) Value {
		var flags regex.Flags
		for i, key := range flagNames {
			if Get(x.object(c.This, "flags"), key).ToBoolean() {
				flags |= 1 << i
			}
		}
		return Str(flags.String())
	})
	for i, key := range flagNames {
		define(key, func(c Call) Value {
			if c.This == x.proto {
				return Undefined
			}
			return Bool(Receiver[regExp](x.Realm, c.This, key).Flags.Has(1 << i))
		})
	}
	DefineGetter(x.Realm, x.proto, "source", func(c Call) Value {
		if c.This == x.proto {
			return Str("(?:)")
		}
		return escapeSource(Receiver[regExp](x.Realm, c.This, "source").source)
	})
}

// untouched returns o's state if no script has changed how its flags are read.
func (x *regExps) untouched(o *Object) *regExp {
	re := State[*regExp](o)
	if shaped := shapedOf(o); re == nil || shaped == nil || shaped.prototype != x.proto || len(shaped.slots) > 1 {
		return nil
	}
	if x.gettersChecked != x.epoch {
		watch(x.proto)
		for _, g := range x.getters {
			if p, _ := Own(x.proto, Key{name: g.key}); p.Getter != g.getter {
				return nil
			}
		}
		x.gettersChecked = x.epoch
	}
	return re
}

// flagsOf returns o.flags.
func (x *regExps) flagsOf(o *Object) string {
	if re := x.untouched(o); re != nil {
		return re.Flags.String()
	}
	return ToString(Get(o, "flags"))
}

// escapeSource makes a pattern fit to stand between slashes.
func escapeSource(source String) String {
	if source.Length() == 0 {
		return Str("(?:)")
	}
	var out []uint16
	escaped, inClass := false, false
	for _, c := range CodeUnits(source) {
		replacement := ""
		switch {
		case c == '\n':
			replacement = "n"
		case c == '\r':
			replacement = "r"
		case c == '\u2028' || c == '\u2029':
			replacement = fmt.Sprintf("u%x", c)
		case c == '/' && !inClass:
			replacement = "/"
		case !escaped && (c == '[' || c == ']'):
			inClass = c == '['
		}
		if replacement == "" {
			out = append(out, c)
		} else if escaped {
			out = append(out, CodeUnits(Str(replacement))...)
		} else {
			out = append(out, CodeUnits(Str(`\`+replacement))...)
		}
		escaped = c == '\\' && !escaped
	}
	return UTF16(out)
}

func (x *regExps) recompile(c Call) Value {
	Receiver[regExp](x.Realm, c.This, "RegExp.prototype.compile")
	re := State[*regExp](c.Argument(0))
	if re == nil {
		re = x.compile(c.Argument(0), c.Argument(1))
	} else if c.Argument(1) != Undefined {
		x.Throwf("TypeError", "Cannot supply flags when constructing one RegExp from another")
	}
	Set(Attach(AsObject(c.This), re), "lastIndex", Int(0))
	return c.This
}

func (x *regExps) escape(c Call) Value {
	text, ok := c.Argument(0).(String)
	if !ok {
		x.Throwf("TypeError", "RegExp.escape input must be a string")
	}
	var out strings.Builder
	units := CodeUnits(text)
	for i := 0; i < len(units); i++ {
		char := rune(units[i])
		if i+1 < len(units) && utf16.DecodeRune(char, rune(units[i+1])) > 0xffff {
			char = utf16.DecodeRune(char, rune(units[i+1]))
			i++
		}
		leads := out.Len() == 0 && char <= unicode.MaxASCII && (unicode.IsLetter(char) || unicode.IsDigit(char))
		switch {
		case strings.ContainsRune(`^$\.*+?()[]{}|/`, char):
			out.WriteString(`\` + string(char))
		case '\t' <= char && char <= '\r':
			out.WriteString(`\` + "tnvfr"[char-'\t':][:1])
		case !leads && !strings.ContainsRune(",-=<>#&!%:;@~'`\"", char) && !regex.IsSpace(char) && !utf16.IsSurrogate(char):
			out.WriteRune(char)
		case char <= 0xff:
			fmt.Fprintf(&out, `\x%02x`, char)
		default:
			fmt.Fprintf(&out, `\u%04x`, char)
		}
	}
	return Str(out.String())
}

// defineStatics defines RegExp.$1 and its kin.
func (x *regExps) defineStatics() {
	ignore := x.NewFunction("", 1, func(Call) Value { return Undefined })
	define := func(get func() Value, setter *Object, keys ...string) {
		getter := x.NewFunction("", 0, func(Call) Value {
			if x.lastSpans == nil {
				x.lastSpans = []int32{0, 0}
			}
			return get()
		})
		for _, key := range keys {
			DefineProperty(x.class, key, Property{Getter: getter, Setter: setter, Attributes: Configurable})
		}
	}
	group := func(number int) Value {
		if 2*number >= len(x.lastSpans) {
			return Str("")
		}
		return Or((&match{subject: x.lastSubject, spans: x.lastSpans}).capture(number), Str(""))
	}
	setInput := x.NewFunction("", 1, func(c Call) Value { x.lastInput = ToJSString(c.Argument(0)); return Undefined })
	define(func() Value { return x.lastInput }, setInput, "input", "$_")
	define(func() Value { return group(0) }, ignore, "lastMatch", "$&")
	define(func() Value { return group(max(len(x.lastSpans)/2-1, 1)) }, ignore, "lastParen", "$+")
	define(func() Value { return x.lastSubject.Substring(0, int(x.lastSpans[0])) }, ignore, "leftContext", "$`")
	define(func() Value { return x.lastSubject.Substring(int(x.lastSpans[1]), x.lastSubject.Length()) }, ignore, "rightContext", "$'")
	for number := 1; number <= 9; number++ {
		define(func() Value { return group(number) }, ignore, "$"+strconv.Itoa(number))
	}
}
