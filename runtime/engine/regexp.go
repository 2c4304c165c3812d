package engine

// RegExp is replaced whole, over package regex. goja's own is never reached.

import (
	"errors"
	"strings"

	"github.com/gonode/gonode/runtime/engine/regex"
)

// regExps is a realm's RegExp class, made at first use.
type regExps struct {
	*Realm
	class, proto, iteratorProto *Object
	execFunction                *Object
	getters                     []flagGetter
	gettersChecked              uint64 // the last epoch in which they were untouched

	matcher regex.Matcher
	cache   map[patternKey]*regExp

	// The last successful match, for RegExp.$1 and its kin.
	lastSubject, lastInput String
	lastSpans              []int32
}

// A regExp is the state of a RegExp object. It never changes, so objects can share it.
type regExp struct {
	*regex.Pattern
	source String
}

type patternKey struct {
	source name
	flags  regex.Flags
}

const maxCachedPatterns = 512

func (r *Realm) installRegExp() {
	r.Lazy(r.Global, "RegExp", Hidden, func() Value { return r.regExpClass().class })
	proto := r.Intrinsic("String.prototype")
	r.viaRegExp(proto, "match", SymMatch, "")
	r.viaRegExp(proto, "matchAll", SymMatchAll, "g")
	r.viaRegExp(proto, "search", SymSearch, "")
}

// viaRegExp defines a method of strings that makes a RegExp of an argument that is none.
func (r *Realm) viaRegExp(proto *Object, method string, symbol *Symbol, flags string) {
	DefineMethod(r, proto, method, 1, func(c Call) Value {
		if IsNullish(c.This) {
			r.Throwf("TypeError", "String.prototype.%s called on null or undefined", method)
		}
		if o := AsObject(c.Argument(0)); o != nil {
			if flags != "" && isRegExp(o) && !strings.Contains(ToString(Get(o, "flags")), flags) {
				r.Throwf("TypeError", "String.prototype.%s called with a non-global RegExp argument", method)
			}
			if own := Method(r, o, symbol); own != nil {
				return r.Call(own, o, c.This)
			}
		}
		subject, x := ToJSString(c.This), r.regExpClass()
		made := x.newRegExp(x.proto, x.compile(c.Argument(0), Str(flags)))
		return r.Call(Get(made, symbol), made, subject)
	})
}

// RegExpParts returns the source and the flags of an object of BrandRegExp. It runs no JavaScript.
func RegExpParts(o *Object) (source String, flags string) {
	re := State[*regExp](o)
	return escapeSource(re.source), re.Flags.String()
}

func isRegExp(v Value) bool {
	if marked := Get(AsObject(v), SymMatch); marked != Undefined {
		return marked.ToBoolean()
	}
	return State[*regExp](v) != nil
}

// regExpLiteral returns the instruction for a literal, given as its flags, a slash and its pattern.
func (r *Realm) regExpLiteral(literal string) instruction {
	var re *regExp
	return pushing(func() Value {
		x := r.regExpClass()
		if re == nil {
			flags, pattern, _ := strings.Cut(literal, "/")
			re = x.compile(Str(pattern), Str(flags))
		}
		return x.newRegExp(x.proto, re)
	})
}

// CodeUnits returns a string's code units, which must not be changed.
func CodeUnits(s String) []uint16 {
	ascii, units := Contents(s)
	if units == nil {
		units = make([]uint16, len(ascii))
		widenAll(units, ascii)
	}
	return units
}

func (x *regExps) compile(pattern, letters Value) *regExp {
	source, text := ToJSString(Or(pattern, Str(""))), ToString(Or(letters, Str("")))
	flags, ok := regex.ParseFlags(text)
	if !ok {
		x.Throwf("SyntaxError", "Invalid flags supplied to RegExp constructor '%s'", text)
	}
	key := patternKey{nameOf(source), flags}
	if x.cache[key] == nil {
		parsed, err := regex.Parse(CodeUnits(source), flags)
		if err != nil {
			panic(x.NewError("SyntaxError", err.Error()))
		}
		if len(x.cache) >= maxCachedPatterns {
			clear(x.cache)
		}
		x.cache[key] = &regExp{parsed, source}
	}
	return x.cache[key]
}

var regExpShape = NewShape("lastIndex")

// A regExpObject is how every RegExp is laid out.
type regExpObject struct {
	shapedObject
	slot      [1]Value
	lastIndex valueProperty
}

func (x *regExps) newRegExp(proto *Object, re *regExp) *Object {
	all := new(struct {
		Object
		impl  regExpObject
		state slot
	})
	o := &all.impl
	x.adoptLean(&all.Object, &o.baseObject, &tables.shaped.itab, "RegExp", proto)
	o.lastIndex = valueProperty{value: Int(0), writable: true}
	o.shape, o.slots = regExpShape.shape, append(o.slot[:0], o.lastIndex.asValue())
	return o.attach(&all.state, re)
}

func (x *regExps) construct(args []Value, newTarget *Object) *Object {
	c := Call{Arguments: args}
	pattern, flags := c.Argument(0), c.Argument(1)
	like := isRegExp(pattern)
	if newTarget == nil && like && flags == Undefined && Get(AsObject(pattern), "constructor") == x.class {
		return AsObject(pattern)
	}
	if re := State[*regExp](pattern); re != nil {
		pattern, flags = re.source, Or(flags, Str(re.Flags.String()))
	} else if o := AsObject(pattern); like {
		if pattern = Get(o, "source"); flags == Undefined {
			flags = Get(o, "flags")
		}
	}
	proto := PrototypeFor(newTarget, x.proto)
	return x.newRegExp(proto, x.compile(pattern, flags))
}

// find runs the matcher. The spans are valid until the next match.
func (x *regExps) find(re *regExp, subject String, from int, sticky bool) []int32 {
	var spans []int32
	var err error
	if ascii, units := Contents(subject); units == nil {
		spans, err = regex.Find(&x.matcher, re.Pattern, bytesOf(ascii), from, sticky)
	} else {
		spans, err = regex.Find(&x.matcher, re.Pattern, units, from, sticky)
	}
	if errors.Is(err, regex.ErrTooDeep) { // after an interrupt, goja stops at its next instruction
		x.Overflow()
	}
	if spans != nil {
		x.lastSubject, x.lastInput, x.lastSpans = subject, subject, append(x.lastSpans[:0], spans...)
	}
	return spans
}

// A match is what one call of exec found: our own spans, or the result of a script's own exec.
type match struct {
	re      *regExp
	subject String
	spans   []int32
	result  *Object
}

func (m *match) found() bool { return m.spans != nil || m.result != nil }

func (x *regExps) builtinExec(o *Object, subject String) match {
	m := match{re: Receiver[regExp](x.Realm, o, "RegExp.prototype.exec"), subject: subject}
	lastIndex := &(*regExpObject)(implOf(o).data).lastIndex
	from := ToLength(lastIndex.value)
	m.re = State[*regExp](o) // converting lastIndex may have recompiled it
	advances := m.re.Flags.Has(regex.Global | regex.Sticky)
	if !advances {
		from = 0
	}
	if from <= subject.Length() {
		m.spans = x.find(m.re, subject, from, m.re.Flags.Has(regex.Sticky))
	}
	if advances {
		next := Int(0)
		if m.spans != nil {
			next = Int(m.spans[1])
		}
		if !lastIndex.writable {
			Set(o, "lastIndex", next)
		}
		lastIndex.value = next
	}
	return m
}

// exec calls o.exec, but makes no result object if that is the built-in one.
func (x *regExps) exec(o *Object, subject String) match {
	method := Get(o, "exec")
	if method == x.execFunction || !IsFunction(method) {
		return x.builtinExec(o, subject)
	}
	result := x.Call(method, o, subject)
	if result != Null && AsObject(result) == nil {
		x.Throwf("TypeError", "%s is not an object or null", Describe(result))
	}
	return match{subject: subject, result: AsObject(result)}
}

func (m *match) capture(group int) Value {
	if m.result != nil {
		return At(m.result, group)
	}
	if m.spans[2*group] < 0 || m.spans[2*group+1] < 0 {
		return Undefined
	}
	return m.subject.Substring(int(m.spans[2*group]), int(m.spans[2*group+1]))
}

func (m *match) isEmpty() bool {
	if m.result != nil {
		return ToJSString(m.capture(0)).Length() == 0
	}
	return m.spans[0] == m.spans[1]
}

// byName gives the values of the named groups, from those of all groups.
func (x *regExps) byName(re *regExp, values []Value) Value {
	if len(re.Named) == 0 {
		return Undefined
	}
	groups := x.Create(nil)
	for _, group := range re.Named {
		v := Undefined
		for _, number := range group.Numbers {
			v = Or(v, values[number])
		}
		Put(groups, group.Name, v)
	}
	return groups
}

func (m *match) captures() []Value {
	values := make([]Value, m.re.Groups)
	for i := range values {
		values[i] = m.capture(i)
	}
	return values
}

var matchNames = sharedNames("length", "index", "input", "groups")

// resultOf returns a match as exec does.
func (x *regExps) resultOf(m match) Value {
	if m.spans == nil {
		return Or(m.result, Null)
	}
	values := m.captures()
	result := x.NewArray(values...)
	base := filled(result)
	base.propNames = matchNames
	base.values["index"], base.values["input"], base.values["groups"] = Int(m.spans[0]), m.subject, x.byName(m.re, values)
	if m.re.Flags.Has(regex.HasIndices) {
		pairs := make([]Value, len(values))
		for i := range pairs {
			if pairs[i] = Undefined; values[i] != Undefined {
				pairs[i] = x.NewArray(Int(m.spans[2*i]), Int(m.spans[2*i+1]))
			}
		}
		indices := x.NewArray(pairs...)
		Put(indices, "groups", x.byName(m.re, pairs))
		Put(result, "indices", indices)
	}
	return result
}
