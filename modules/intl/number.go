package intl

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/currency"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"

	js "github.com/gonode/gonode/runtime/engine"
)

const noBreakSpace = "\u00a0"

// numberSymbols is how a locale writes numbers. x/text does not export its tables, so they are read
// from samples.
type numberSymbols struct {
	locale              string // without extensions
	printer             *message.Printer
	zero                rune
	group, point, minus string
	secondGroup         int // the size of each group but the last
	minGrouping         int
	percent             [2]string // what stands before and after
}

func (m *module) symbolsOf(tag language.Tag) *numberSymbols {
	if known := m.symbols[tag.String()]; known != nil {
		return known
	}
	s := &numberSymbols{locale: withoutExtensions(tag).String(), printer: message.NewPrinter(tag), minGrouping: 1}
	sample := s.printer.Sprint(number.Decimal(-1000000000.5))
	marks, groups := strings.FieldsFunc(sample, unicode.IsDigit), strings.FieldsFunc(sample, func(c rune) bool { return !unicode.IsDigit(c) })
	s.minus, s.group, s.point = marks[0], marks[1], marks[len(marks)-1]
	s.zero, s.secondGroup = []rune(groups[len(groups)-1])[0]-5, utf8.RuneCountInString(groups[1])
	s.percent[0], s.percent[1], _ = strings.Cut(s.printer.Sprint(number.Percent(0)), string(s.zero))
	switch name := s.locale; { // what has changed since x/text's data
	case languageOf(tag) == "fr" && name != "fr-CA":
		s.group = "\u202f"
	case name == "pt-PT", slices.Contains([]string{"es", "es-ES", "it", "it-IT"}, name), slices.Contains([]string{"pl", "bg", "et", "hu", "lv", "sl"}, languageOf(tag)):
		s.minGrouping = 2
	}
	m.symbols[tag.String()] = s
	return s
}

func (s *numberSymbols) local(digits string) string {
	if s.zero == '0' {
		return digits
	}
	return strings.Map(func(c rune) rune { return c - '0' + s.zero }, digits)
}

func (s *numberSymbols) system() string {
	for name, zero := range map[string]rune{"arab": '٠', "arabext": '۰', "deva": '०', "beng": '০', "thai": '๐', "mymr": '၀'} {
		if zero == s.zero {
			return name
		}
	}
	return "latn"
}

type numberFormat struct {
	*options
	*numberSymbols
	precision
	style, notation, signDisplay string
	currency, unit, display      string
	accounting, longCompact      bool
	grouping                     int   // the fewest digits in the first group, or 0 for no groups
	symbol                       parts // of the currency, with its spaces
	symbolPlace                  int
	body, whole                  parts // the memory of the last number
}

func (m *module) newNumberFormat(locales, given js.Value) *numberFormat {
	f := &numberFormat{options: m.newOptions("NumberFormat", locales, given, anyLanguage)}
	if system := f.peek("numberingSystem", ""); system != "" {
		f.tag, _ = f.tag.SetTypeForKey("nu", system) // one that is unknown is passed over
	}
	f.numberSymbols = m.symbolsOf(f.tag)
	f.note("numberingSystem", f.system())
	f.style = f.choice("style", "decimal", "percent", "currency", "unit")
	f.notation = f.peek("notation", "standard", "standard", "scientific", "engineering", "compact")
	low, high := 0, 3
	switch f.style {
	case "percent":
		high = 0
	case "currency":
		if digits := f.readCurrency(); f.notation == "standard" {
			low, high = digits, digits
		}
	case "unit":
		f.readUnit()
	}
	f.precision = f.options.precision(low, high, f.notation == "compact")
	f.readGrouping()
	if f.note("notation", f.notation) == "compact" {
		f.longCompact = f.choice("compactDisplay", "short", "long") == "long"
	}
	f.signDisplay = f.choice("signDisplay", "auto", "never", "always", "exceptZero", "negative")
	f.readRounding(f.options)
	if f.notation == "compact" || f.style == "unit" || f.display == "name" {
		f.needEnglish()
	}
	if f.style == "currency" {
		f.placeSymbol()
	}
	return f
}

// needEnglish is for the options that need words.
func (f *numberFormat) needEnglish() {
	if !english(f.tag) {
		f.tag = language.AmericanEnglish
		f.numberSymbols = f.symbolsOf(f.tag)
		f.note("locale", f.tag.String())
	}
}

// readCurrency returns how many fraction digits the currency has.
func (f *numberFormat) readCurrency() int {
	code := f.peek("currency", "")
	if js.Get(f.given, "currency") == js.Undefined {
		f.Throwf("TypeError", "Currency code is required with currency style.")
	}
	if f.currency = strings.ToUpper(code); len(code) != 3 || strings.ContainsFunc(f.currency, func(c rune) bool { return c < 'A' || c > 'Z' }) {
		f.Throwf("RangeError", "Invalid currency code : %s", code)
	}
	f.note("currency", f.currency)
	f.display = f.choice("currencyDisplay", "symbol", "narrowSymbol", "code", "name")
	f.accounting = f.choice("currencySign", "standard", "accounting") == "accounting"
	unit, err := currency.ParseISO(f.currency)
	if err != nil {
		return 2
	}
	switch f.display {
	case "symbol":
		f.currency = f.printer.Sprint(currency.Symbol(unit))
	case "narrowSymbol":
		f.currency = f.printer.Sprint(currency.NarrowSymbol(unit))
	}
	digits, _ := currency.Standard.Rounding(unit)
	return digits
}

func (f *numberFormat) readUnit() {
	if f.unit = f.note("unit", f.peek("unit", "")); f.unit == "" {
		f.Throwf("TypeError", "Unit is required with unit style.")
	}
	for _, simple := range strings.SplitN(f.unit, "-per-", 2) {
		if unitNames(simple) == nil {
			f.Throwf("RangeError", "Invalid unit argument for Intl.NumberFormat() '%s'", f.unit)
		}
	}
	f.display = f.choice("unitDisplay", "short", "narrow", "long")
}

func (f *numberFormat) readGrouping() {
	mode, given := "auto", js.Get(f.given, "useGrouping")
	if f.notation == "compact" {
		mode = "min2"
	}
	switch {
	case given == js.True:
		mode = "always"
	case given != js.Undefined && !given.ToBoolean():
		js.Put(f.resolved, "useGrouping", js.False)
		return
	default:
		mode = f.peek("useGrouping", mode, "auto", "min2", "always")
	}
	f.grouping = map[string]int{"auto": f.minGrouping, "min2": 2, "always": 1}[f.note("useGrouping", mode)]
}

// exponentFor returns the power of ten that the notation takes out of a number.
func (f *numberFormat) exponentFor(d decimal) int {
	magnitude := d.point - 1
	switch f.notation {
	case "scientific":
		return magnitude
	case "engineering":
		return magnitude - (magnitude%3+3)%3
	case "compact":
		return min(max(magnitude, 0)/3*3, 12)
	}
	return 0
}

// magnitude adds a number without its sign, and returns what it was rounded to.
func (f *numberFormat) magnitude(p parts, d decimal) (_ parts, shown decimal) {
	if d.special != "" {
		return parts{{d.special, map[string]string{"nan": "NaN", "infinity": "∞"}[d.special]}}, d
	}
	exponent := f.exponentFor(d)
	shown, whole, fraction := f.apply(d.shifted(-exponent))
	if carried := f.exponentFor(shown.shifted(exponent)); carried != exponent {
		exponent = carried
		shown, whole, fraction = f.apply(d.shifted(-exponent))
	}
	for grouped := f.grouping > 0 && len(whole) >= 3+f.grouping; grouped && len(whole) > 3; {
		size := (len(whole)-4)%f.secondGroup + 1
		p.add("integer", f.local(whole[:size]))
		p.add("group", f.group)
		whole = whole[size:]
	}
	if p.add("integer", f.local(whole)); fraction != "" {
		p.add("decimal", f.point)
		p.add("fraction", f.local(fraction))
	}
	switch {
	case f.notation == "standard", f.notation == "compact" && exponent == 0:
	case f.longCompact:
		p.add("literal", " ")
		p.add("compact", [...]string{"thousand", "million", "billion", "trillion"}[exponent/3-1])
	case f.notation == "compact":
		p.add("compact", "KMBT"[exponent/3-1:][:1])
	default:
		if p.add("exponentSeparator", "E"); exponent < 0 {
			p.add("exponentMinusSign", f.minus)
		}
		p.add("exponentInteger", f.local(strconv.Itoa(max(exponent, -exponent))))
	}
	return p, shown
}

func (f *numberFormat) sign(d decimal) parts {
	isZero := d.digits == "" && d.special != "infinity"
	switch {
	case f.signDisplay == "never", isZero && (f.signDisplay == "exceptZero" || f.signDisplay == "negative"):
	case d.negative:
		return parts{{"minusSign", f.minus}}
	case f.signDisplay == "always" || f.signDisplay == "exceptZero":
		return parts{{"plusSign", "+"}}
	}
	return nil
}

// parts returns a list that lasts until the next call.
func (f *numberFormat) parts(d decimal) parts {
	if f.style == "percent" {
		d = d.shifted(2)
	}
	body, shown := f.magnitude(f.body[:0], d)
	sign, p := f.sign(shown), f.whole[:0]
	switch {
	case f.style == "percent":
		p = append(append(p, sign...), affix("percentSign", f.percent[0])...)
		p = append(append(p, body...), affix("percentSign", f.percent[1])...)
	case f.style == "unit":
		p = slices.Concat(sign, body, affix("unit", unitSuffix(f.unit, f.display, body.String() == "1")))
	case f.display == "name":
		p = slices.Concat(sign, body, affix("currency", " "+currencyName(f.currency, body.String() == "1")))
	case f.symbolPlace == beforeSign:
		p = append(append(append(p, f.symbol...), sign...), body...)
	case f.symbolPlace == afterDigits:
		p = append(append(append(p, sign...), body...), f.symbol...)
	case f.accounting && len(sign) > 0 && sign[0].kind == "minusSign":
		p = slices.Concat(parts{{"literal", "("}}, f.symbol, body, parts{{"literal", ")"}})
	default:
		p = append(append(append(p, sign...), f.symbol...), body...)
	}
	f.body, f.whole = body, p
	return p
}

// affix tells a symbol from the spaces around it.
func affix(kind, text string) (p parts) {
	symbol := strings.TrimFunc(text, unicode.IsSpace)
	before, after, _ := strings.Cut(text, symbol)
	p.add("literal", before)
	p.add(kind, symbol)
	p.add("literal", after)
	return p
}

// Where a currency's symbol stands.
const (
	beforeDigits = iota
	beforeSign
	afterDigits
)

func (f *numberFormat) placeSymbol() {
	lang, name, symbol := languageOf(f.tag), f.locale, f.currency
	last, _ := utf8.DecodeLastRuneInString(symbol)
	switch {
	case lang == "nl" || name == "de-CH":
		symbol, f.symbolPlace = symbol+noBreakSpace, beforeSign
	case lang == "pt" && name != "pt-PT" || name == "de-AT":
		symbol += noBreakSpace
	case f.point != "." && lang != "en" && lang != "tr" && lang != "id" && (lang != "es" || name == "es" || name == "es-ES"):
		symbol, f.symbolPlace = noBreakSpace+symbol, afterDigits
	case unicode.IsLetter(last):
		symbol += noBreakSpace
	}
	f.symbol = affix("currency", symbol)
}

func (m *module) numberFormatClass() js.Value {
	s := newService(m, "NumberFormat", anyLanguage, m.newNumberFormat).callable()
	s.bound("format", 1, func(f *numberFormat, c js.Call) js.Value { return f.parts(m.decimalOf(c.Argument(0))).text() })
	s.method("formatToParts", 1, func(f *numberFormat, c js.Call) js.Value { return f.parts(m.decimalOf(c.Argument(0))).list(m.Realm) })
	return s.class
}
