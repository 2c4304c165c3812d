// Package intl is the Intl global, and the toLocale… methods that stand on it.
//
// Digits, separators, plural rules and collation come from x/text, for all its locales. Words are our
// own, for fewer. A locale that a class has no data for is not supported, and resolvedOptions names
// the one that was used in its place.
package intl

import (
	"math"
	"slices"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

type module struct {
	*runtime.Runtime
	symbols map[string]*numberSymbols
	// recent holds formatters that the toLocale… methods made, by what they were asked for.
	recent map[string]resolver
	latest []latest
}

// Exports returns Intl, and each toLocale… method by the name that the engine asks for.
func Exports(rt *runtime.Runtime) js.Value {
	m := &module{Runtime: rt, symbols: map[string]*numberSymbols{}, recent: map[string]resolver{}}
	exports := rt.NewExports()
	exports.Lazy("Intl", m.namespace)
	for _, class := range []string{"Number", "BigInt"} {
		exports.Method(class+".toLocaleString", 0, func(c js.Call) js.Value {
			n := m.decimalOf(m.Call(m.Intrinsic(class+".prototype.valueOf"), c.This))
			return reuse(m, "number", c, 0, m.newNumberFormat).parts(n).text()
		})
	}
	exports.Method("String.localeCompare", 1, func(c js.Call) js.Value {
		a, b := m.thisText(c, "localeCompare"), js.ToJSString(c.Argument(0))
		return m.Num(float64(reuse(m, "collator", c, 1, m.newCollator).compare(a, b)))
	})
	for method, caser := range map[string]func(language.Tag, ...cases.Option) cases.Caser{"LowerCase": cases.Lower, "UpperCase": cases.Upper} {
		exports.Method("String.toLocale"+method, 0, func(c js.Call) js.Value {
			text, tag := m.thisText(c, "toLocale"+method), m.choose(c.Argument(0), anyLanguage)
			if !slices.Contains([]string{"tr", "az", "lt", "el"}, languageOf(tag)) {
				return m.Call(m.Intrinsic("String.prototype.to"+method), c.This)
			}
			return js.Str(caser(tag).String(js.ToString(text)))
		})
	}
	m.defineDateMethods(exports)
	return exports.Object
}

func (m *module) thisText(c js.Call, method string) js.String {
	if js.IsNullish(c.This) {
		m.Throwf("TypeError", "String.prototype.%s called on null or undefined", method)
	}
	return js.ToJSString(c.This)
}

// reuse returns a formatter for the locales and options that a call has from an argument on. These
// methods are called in loops, so one is kept if its arguments are plain data.
func reuse[T resolver](m *module, kind string, c js.Call, first int, create func(locales, options js.Value) T) T {
	locales, options := c.Argument(first), c.Argument(first+1)
	if options != js.Undefined || locales != js.Undefined && !js.IsString(locales) {
		return lookUp(m, kind, locales, options, create)
	}
	at := slices.IndexFunc(m.latest, func(l latest) bool { return l.kind == kind })
	if at < 0 {
		at, m.latest = len(m.latest), append(m.latest, latest{kind: kind, locales: js.Null})
	}
	if !m.latest[at].locales.SameAs(locales) {
		m.latest[at] = latest{kind, locales, lookUp(m, kind, locales, options, create)}
	}
	return m.latest[at].made.(T)
}

// latest is the last formatter of a kind that was asked for without options.
type latest struct {
	kind    string
	locales js.Value
	made    resolver
}

func lookUp[T resolver](m *module, kind string, locales, options js.Value, create func(locales, options js.Value) T) T {
	key, plain := kind+"\x00"+js.Describe(locales), locales == js.Undefined || js.IsString(locales) && locales.String() != "undefined"
	if o := js.AsObject(options); js.BrandOf(options) == js.BrandObject && o.Prototype() == m.ObjectPrototype {
		for _, name := range js.Keys(o, true) {
			p, _ := js.Own(o, js.KeyOf(name))
			if plain = plain && p.Value != nil && js.AsObject(p.Value) == nil; plain {
				key += "\x00" + name.String() + "\x00" + js.TypeOf(p.Value) + js.Describe(p.Value)
			}
		}
	} else if options != js.Undefined {
		plain = false
	}
	if known, ok := m.recent[key].(T); ok && plain {
		return known
	}
	made := create(locales, options)
	if len(m.recent) > 64 {
		clear(m.recent)
	}
	if plain {
		m.recent[key] = made
	}
	return made
}

func (m *module) namespace() js.Value {
	intl := m.On(m.NewLazyObject(m.ObjectPrototype)).With(js.Hidden)
	intl.Tag("Intl")
	intl.Method("getCanonicalLocales", 1, func(c js.Call) js.Value { return m.tagList(m.requested(c.Argument(0))) })
	intl.Lazy("DateTimeFormat", m.dateTimeFormatClass)
	intl.Lazy("NumberFormat", m.numberFormatClass)
	intl.Lazy("Collator", m.collatorClass)
	intl.Lazy("PluralRules", m.pluralRulesClass)
	intl.Lazy("RelativeTimeFormat", m.relativeTimeFormatClass)
	intl.Lazy("ListFormat", m.listFormatClass)
	intl.Lazy("Locale", m.localeClass)
	intl.Lazy("Segmenter", m.segmenterClass)
	return intl.Object
}

// A resolver is the state of one of Intl's objects.
type resolver interface{ settings() *options }

// A service is one of Intl's classes.
type service[T resolver] struct {
	*module
	class, proto *js.Object
	name         string
}

func newService[T resolver](m *module, name string, supports func(language.Tag) bool, create func(locales, options js.Value) T) service[T] {
	s := service[T]{module: m, name: name}
	s.class, s.proto = m.NewBuiltinClass("Intl."+name, 0, func(c js.Call, proto func() *js.Object) *js.Object {
		return js.Attach(m.Create(proto()), create(c.Argument(0), c.Argument(1)))
	})
	js.DefineMethod(m.JS(), s.class, "supportedLocalesOf", 1, func(c js.Call) js.Value {
		return m.tagList(slices.DeleteFunc(m.requested(c.Argument(0)), func(tag language.Tag) bool { return !supports(tag) }))
	})
	s.method("resolvedOptions", 0, func(state T, _ js.Call) js.Value {
		return m.Call(m.Intrinsic("Object.assign"), js.Undefined, m.NewObject(), state.settings().resolved)
	})
	return s
}

// callable lets the class be used without new, as the oldest three can.
func (s service[T]) callable() service[T] {
	js.SetCall(s.class, func(c js.Call) js.Value { return s.Construct(s.class, c.Arguments...) })
	return s
}

func (s service[T]) receiver(this js.Value, method string) T {
	state, ok := js.State[resolver](this).(T)
	if !ok {
		s.Incompatible(this, "Intl."+s.name+".prototype."+method)
	}
	return state
}

func (s service[T]) method(name string, length int, call func(T, js.Call) js.Value) {
	js.DefineMethod(s.JS(), s.proto, name, length, func(c js.Call) js.Value { return call(s.receiver(c.This, name), c) })
}

// bound adds a method that needs no receiver once it has been read.
func (s service[T]) bound(name string, length int, call func(T, js.Call) js.Value) {
	js.DefineGetter(s.JS(), s.proto, name, func(c js.Call) js.Value {
		state := s.receiver(c.This, name)
		if o := state.settings(); o.bound == nil {
			o.bound = s.NewFunction("", length, func(c js.Call) js.Value { return call(state, c) })
		}
		return state.settings().bound
	})
}

// options reads a constructor's options, and notes each choice for resolvedOptions.
type options struct {
	*module
	class           string
	tag             language.Tag
	given, resolved *js.Object
	bound           *js.Object
}

func (o *options) settings() *options { return o }

func (m *module) newOptions(class string, locales, given js.Value, supports func(language.Tag) bool) *options {
	o := &options{module: m, class: class, tag: m.choose(locales, supports), resolved: m.NewObject()}
	if given != js.Undefined {
		o.given = given.ToObject(m.VM)
	}
	o.peek("localeMatcher", "", "lookup", "best fit")
	o.note("locale", withoutExtensions(o.tag).String())
	return o
}

func (o *options) note(key, value string) string {
	if value != "" {
		js.Put(o.resolved, key, js.Str(value))
	}
	return value
}

// peek reads an option that must be one of some strings, if any are listed.
func (o *options) peek(key, fallback string, allowed ...string) string {
	v := js.Get(o.given, key)
	if v == js.Undefined {
		return fallback
	}
	text := js.ToString(v)
	if len(allowed) > 0 && !slices.Contains(allowed, text) {
		o.Throwf("RangeError", "Value %s out of range for Intl.%s options property %s", text, o.class, key)
	}
	return text
}

// choice reads and notes an option whose default is the first of its values.
func (o *options) choice(key string, allowed ...string) string {
	return o.note(key, o.peek(key, allowed[0], allowed...))
}

func (o *options) flag(key string, fallback bool) bool {
	on := js.Or(js.Get(o.given, key), js.Bool(fallback)).ToBoolean()
	js.Put(o.resolved, key, js.Bool(on))
	return on
}

func (o *options) number(key string, low, high, fallback int) int {
	v := js.Get(o.given, key)
	if v == js.Undefined {
		return fallback
	}
	n := js.ToNumber(v)
	if math.IsNaN(n) || n < float64(low) || n > float64(high) {
		o.Throwf("RangeError", "%s value is out of range.", key)
	}
	return int(n)
}

// A part is a piece of formatted text, with the type that formatToParts gives it.
type part struct{ kind, text string }

type parts []part

// add joins neighbouring literals, and leaves out empty text.
func (p *parts) add(kind, text string) {
	if last := len(*p) - 1; kind == "literal" && last >= 0 && (*p)[last].kind == kind {
		(*p)[last].text += text
	} else if text != "" {
		*p = append(*p, part{kind, text})
	}
}

func (p parts) String() string {
	text := make([]byte, 0, 64)
	for _, piece := range p {
		text = append(text, piece.text...)
	}
	return string(text)
}

func (p parts) text() js.Value { return js.Str(p.String()) }

var partShape = js.NewShape("type", "value")

func (p parts) list(r *bind.Realm) *js.Object {
	list := r.NewArray()
	for _, piece := range p {
		js.Push(list, r.Record(partShape, js.Str(piece.kind), js.Str(piece.text)))
	}
	return list
}
