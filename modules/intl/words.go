package intl

// This file is PluralRules, ListFormat and RelativeTimeFormat.

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	js "github.com/gonode/gonode/runtime/engine"
)

type pluralRules struct {
	*options
	precision
	rules *plural.Rules
}

var pluralForms = [...]string{plural.Other: "other", plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many"}

func (m *module) newPluralRules(locales, given js.Value) *pluralRules {
	p := &pluralRules{options: m.newOptions("PluralRules", locales, given, anyLanguage), rules: plural.Cardinal}
	if p.choice("type", "cardinal", "ordinal") == "ordinal" {
		p.rules = plural.Ordinal
	}
	p.precision = p.options.precision(0, 3, false)
	used := map[string]bool{"other": true}
	for n := range 200 { // x/text does not list a locale's forms, but each shows among these
		used[pluralForms[p.rules.MatchPlural(p.tag, n, 0, 0, 0, 0)]], used[pluralForms[p.rules.MatchPlural(p.tag, 1, 1, 1, n%10, n%10)]] = true, true
	}
	js.Put(p.resolved, "pluralCategories", m.NewStrings(slices.DeleteFunc([]string{"zero", "one", "two", "few", "many", "other"},
		func(form string) bool { return !used[form] })))
	p.readRounding(p.options)
	return p
}

func (p *pluralRules) form(n float64) string {
	if math.IsNaN(n) || math.IsInf(n, 0) {
		return "other"
	}
	_, whole, fraction := p.apply(decimalOfFloat(n))
	operand := func(digits string) int { // the rules look at no more than seven digits
		value, _ := strconv.Atoi(digits[max(len(digits)-7, 0):])
		if len(digits) > 7 && value < 1000 {
			value += 1_000_000
		}
		return value
	}
	trimmed := strings.TrimRight(fraction, "0")
	return pluralForms[p.rules.MatchPlural(p.tag, operand(whole), len(fraction), len(trimmed), operand(fraction), operand(trimmed))]
}

func (m *module) pluralRulesClass() js.Value {
	s := newService(m, "PluralRules", anyLanguage, m.newPluralRules)
	s.method("select", 1, func(p *pluralRules, c js.Call) js.Value { return js.Str(p.form(js.ToNumber(c.Argument(0)))) })
	return s.class
}

// conjunctions has each language's "and" and "or".
const conjunctions = `
de|und|oder
en|and|or
es|y|o
fr|et|ou
it|e|o
nl|en|of
pt|e|ou
sv|och|eller
`

func hasConjunctions(tag language.Tag) bool { return row(conjunctions, languageOf(tag)) != nil }

type listFormat struct {
	*options
	pair, middle, last string
}

func (m *module) newListFormat(locales, given js.Value) *listFormat {
	f := &listFormat{options: m.newOptions("ListFormat", locales, given, hasConjunctions), middle: ", "}
	kind, style := f.choice("type", "conjunction", "disjunction", "unit"), f.choice("style", "long", "short", "narrow")
	words := row(conjunctions, languageOf(f.tag))
	f.pair = " " + either(kind == "disjunction", words[2], words[1]) + " "
	if f.last = f.pair; !english(f.tag) {
		return f
	}
	switch region, _ := f.tag.Region(); {
	case kind == "unit" && style == "narrow":
		f.pair, f.middle, f.last = " ", " ", " "
	case kind == "unit" || kind == "conjunction" && style == "narrow":
		f.pair, f.last = ", ", ", "
	case region.String() != "US":
	case kind == "conjunction" && style == "short":
		f.pair, f.last = " & ", ", & "
	default:
		f.last = "," + f.pair
	}
	return f
}

func (f *listFormat) parts(list js.Value) (p parts) {
	var items []string
	for item := range f.Iterate(js.Or(list, f.NewArray())) {
		if !js.IsString(item) {
			f.Throwf("TypeError", "Iterable yielded %s which is not a string", js.Describe(item))
		}
		items = append(items, js.ToString(item))
	}
	for i, item := range items {
		if i > 0 {
			p.add("literal", either(i < len(items)-1, f.middle, either(i == 1, f.pair, f.last)))
		}
		p = append(p, part{"element", item})
	}
	return p
}

func (m *module) listFormatClass() js.Value {
	s := newService(m, "ListFormat", hasConjunctions, m.newListFormat)
	s.method("format", 1, func(f *listFormat, c js.Call) js.Value { return f.parts(c.Argument(0)).text() })
	s.method("formatToParts", 1, func(f *listFormat, c js.Call) js.Value { return f.parts(c.Argument(0)).list(m.Realm) })
	return s.class
}

// timeUnits has each unit's short form for one and for more, its narrow form, and its words for -1, 0
// and 1, in which * is the unit.
const timeUnits = `
second|sec.|sec.|s||now|
minute|min.|min.|m||this minute|
hour|hr.|hr.|h||this hour|
day|day|days|d|yesterday|today|tomorrow
week|wk.|wk.|w|last *|this *|next *
month|mo.|mo.|mo|last *|this *|next *
quarter|qtr.|qtrs.|q|last *|this *|next *
year|yr.|yr.|y|last *|this *|next *
`

type relativeTimeFormat struct {
	*options
	number  *numberFormat
	style   string
	byWords bool
}

func (m *module) newRelativeTimeFormat(locales, given js.Value) *relativeTimeFormat {
	f := &relativeTimeFormat{options: m.newOptions("RelativeTimeFormat", locales, given, english)}
	f.style, f.byWords = f.choice("style", "long", "short", "narrow"), f.choice("numeric", "always", "auto") == "auto"
	f.note("numberingSystem", "latn")
	f.number = m.newNumberFormat(js.Str(f.tag.String()), js.Undefined)
	return f
}

func (f *relativeTimeFormat) parts(c js.Call) (p parts, unit string) {
	n, given := js.ToNumber(c.Argument(0)), js.ToString(c.Argument(1))
	if math.IsNaN(n) || math.IsInf(n, 0) {
		f.Throwf("RangeError", "Invalid argument %s for Intl.RelativeTimeFormat.prototype.format()", js.Num(n))
	}
	names := row(timeUnits, strings.TrimSuffix(given, "s"))
	if names == nil {
		f.Throwf("RangeError", "Invalid unit argument for Intl.RelativeTimeFormat.prototype.format() '%s'", given)
	}
	unit = names[0]
	if f.byWords && (n == -1 || n == 0 || n == 1) && names[5+int(n)] != "" {
		return parts{{"literal", strings.Replace(names[5+int(n)], "*", either(f.style == "long", unit, names[1]), 1)}}, unit
	}
	number := f.number.parts(decimalOfFloat(math.Abs(n)))
	one := number.String() == "1"
	p.add("literal", either(math.Signbit(n), "", "in "))
	p = append(p, number...)
	p.add("literal", map[string]string{"long": " " + unit + either(one, "", "s"), "short": " " + either(one, names[1], names[2]), "narrow": names[3]}[f.style])
	p.add("literal", either(math.Signbit(n), " ago", ""))
	return p, unit
}

func (m *module) relativeTimeFormatClass() js.Value {
	s := newService(m, "RelativeTimeFormat", english, m.newRelativeTimeFormat)
	s.method("format", 2, func(f *relativeTimeFormat, c js.Call) js.Value {
		p, _ := f.parts(c)
		return p.text()
	})
	s.method("formatToParts", 2, func(f *relativeTimeFormat, c js.Call) js.Value {
		p, unit := f.parts(c)
		list := p.list(m.Realm)
		for i, piece := range p {
			if piece.kind != "literal" {
				js.Put(js.AsObject(js.At(list, i)), "unit", js.Str(unit))
			}
		}
		return list
	})
	return s.class
}
