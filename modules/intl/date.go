package intl

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

type dateTimeFormat struct {
	*options
	*calendar
	zone   *time.Location // nil for the local one, which can change
	region string
	widths map[string]string // of each component that is shown
	cycle  string
	digits int // of the fraction of a second
	fields []field
}

// A field is a piece of a pattern: a letter that is repeated, or text.
type field struct {
	letter      byte
	count       int
	text        string
	kind, width string // as a part's type, and as the options have it
}

// components lists the options that choose fields, in the order of resolvedOptions, with their values.
var components = [...]struct{ key, widths string }{
	{"weekday", "narrow short long"}, {"era", "narrow short long"}, {"year", "2-digit numeric"}, {"month", "2-digit numeric narrow short long"},
	{"day", "2-digit numeric"}, {"hour", "2-digit numeric"}, {"minute", "2-digit numeric"}, {"second", "2-digit numeric"},
	{"timeZoneName", "short long shortOffset longOffset shortGeneric longGeneric"},
}

// newDateTimeFormat adds the date, the time or both, as named by defaults, if the options have none of what is required.
func (m *module) newDateTimeFormat(locales, given js.Value, required, defaults string) *dateTimeFormat {
	f := &dateTimeFormat{options: m.newOptions("DateTimeFormat", locales, given, hasCalendar), widths: map[string]string{}}
	region, _ := f.tag.Region()
	f.calendar, f.region = calendarOf(f.tag), region.String()
	f.note("calendar", "gregory")
	f.note("numberingSystem", "latn")
	if name := f.peek("timeZone", "\x00"); name == "\x00" {
		f.note("timeZone", localZoneName())
	} else if f.zone = zoneNamed(name); f.zone != nil {
		f.note("timeZone", f.zone.String())
	} else {
		m.Throwf("RangeError", "Invalid time zone specified: %s", name)
	}
	if js.Get(f.given, "dayPeriod") != js.Undefined {
		panic(m.Unsupported("The option dayPeriod"))
	}
	for _, c := range components {
		if width := f.peek(c.key, "", strings.Fields(c.widths)...); width != "" {
			f.widths[c.key] = width
		}
	}
	f.digits = f.number("fractionalSecondDigits", 1, 3, 0)
	dateStyle, timeStyle := f.peek("dateStyle", "", "full", "long", "medium", "short"), f.peek("timeStyle", "", "full", "long", "medium", "short")
	if dateStyle+timeStyle == "" {
		f.addDefaults(required, defaults)
	} else {
		f.applyStyles(dateStyle, timeStyle, required)
	}
	f.readCycle()
	f.fields = parsePattern(f.pattern(dateStyle))
	for i := range f.fields {
		x := &f.fields[i]
		x.kind = fieldKind(x.letter)
		x.width = f.widths[x.kind]
	}
	if f.note("dateStyle", dateStyle)+f.note("timeStyle", timeStyle) == "" {
		f.noteWidths()
	}
	return f
}

func (f *dateTimeFormat) shows(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return f.widths[key] != "" })
}

func (f *dateTimeFormat) show(width string, keys ...string) {
	for _, key := range keys {
		f.widths[key] = width
	}
}

func (f *dateTimeFormat) addDefaults(required, defaults string) {
	if required != "time" && f.shows("weekday", "year", "month", "day") || required != "date" && (f.shows("hour", "minute", "second") || f.digits > 0) {
		return
	}
	if defaults != "time" {
		f.show("numeric", "year", "month", "day")
	}
	if defaults != "date" {
		f.show("numeric", "hour", "minute", "second")
	}
}

func (f *dateTimeFormat) applyStyles(dateStyle, timeStyle, required string) {
	for _, c := range components {
		if f.shows(c.key) {
			f.Throwf("TypeError", "Can't set option %s when %s is used", c.key, either(dateStyle != "", "dateStyle", "timeStyle"))
		}
	}
	if required == "date" && timeStyle != "" || required == "time" && dateStyle != "" {
		f.Throwf("TypeError", "Invalid option : %s", either(required == "date", "timeStyle", "dateStyle"))
	}
	if dateStyle == "full" || dateStyle == "long" {
		f.show("numeric", "year", "day")
		f.widths["month"], f.widths["weekday"] = "long", either(dateStyle == "full", "long", "")
	}
	if timeStyle != "" {
		f.show("numeric", "hour", "minute")
		f.widths["second"], f.widths["timeZoneName"] = either(timeStyle == "short", "", "numeric"), map[string]string{"full": "long", "long": "short"}[timeStyle]
	}
}

func (f *dateTimeFormat) readCycle() {
	own := either(f.hours[0] == 'h', "h12", "h23")
	f.cycle = f.peek("hourCycle", cmp.Or(f.tag.TypeForKey("hc"), own), "h11", "h12", "h23", "h24")
	if twelve := js.Get(f.given, "hour12"); twelve != js.Undefined {
		f.cycle = either(twelve.ToBoolean(), "h12", "h23")
	}
	if f.shows("hour") {
		f.note("hourCycle", f.cycle)
		js.Put(f.resolved, "hour12", js.Bool(f.cycle < "h2"))
	}
}

func (f *dateTimeFormat) noteWidths() {
	for _, c := range components {
		if c.key == "timeZoneName" && f.digits > 0 {
			js.Put(f.resolved, "fractionalSecondDigits", js.Int(f.digits))
		}
		padded := slices.ContainsFunc(f.fields, func(x field) bool { return x.count == 2 && x.kind == c.key })
		f.note(c.key, either(padded, "2-digit", f.widths[c.key]))
	}
}

func (f *dateTimeFormat) pattern(dateStyle string) string {
	date, clock, join := f.datePattern(), f.timePattern(), 3
	switch month := f.widths["month"]; {
	case dateStyle == "medium":
		date, join = nth(f.styles, 0), 1
	case dateStyle == "short":
		date, join = nth(f.styles, 1), 2
	case month == "long":
		join = 0
	case month == "short":
		join = 1
	}
	if date == "E" && clock != "" {
		return "E " + clock
	} else if date != "" && clock != "" {
		return date + nth(f.joins, join) + clock
	}
	return date + clock
}

func (f *dateTimeFormat) datePattern() (pattern string) {
	year, month, day := f.shows("year"), f.widths["month"], f.shows("day")
	patterns, written := f.numeric, 0
	if month != "" && month != "numeric" && month != "2-digit" {
		patterns, written = either(month == "long", f.long, f.short), 1
	}
	switch {
	case month == "":
		pattern = strings.TrimSpace(either(day, "d", "") + either(year, " y", ""))
	case year && day:
		pattern = nth(patterns, 0)
	case day:
		pattern = nth(patterns, 1)
	case year:
		pattern = nth(patterns, 2)
	default:
		pattern = either(written == 1, "MMM", "M")
	}
	if f.shows("era") {
		pattern += " G"
	}
	switch {
	case !f.shows("weekday"):
		return pattern
	case pattern == "":
		return "E"
	case f.widths["weekday"] == "long" && f.weekday[0] == '*':
		return pattern + "E"
	}
	return strings.Replace(nth(f.weekday, written), "*", pattern, 1)
}

func (f *dateTimeFormat) timePattern() string {
	var pieces []string
	for i, key := range []string{"hour", "minute", "second"} {
		if f.shows(key) {
			pieces = append(pieces, [...]string{"H", "mm", "ss"}[i])
		}
	}
	pattern := strings.Join(pieces, ":")
	if len(pieces) == 1 {
		pattern = pattern[:1]
	}
	if f.digits > 0 {
		pattern += either(pattern == "", "", f.symbolsOf(f.tag).point) + "S"
	}
	switch own := nth(f.hours, min(len(pieces), 2)-1); {
	case !f.shows("hour"):
	case f.cycle < "h2" && languageOf(f.tag) == "ja":
		pattern = "a" + pattern
	case f.cycle < "h2":
		pattern += "\u202fa"
	case len(pieces) == 1 && own[0] == 'H':
		pattern = own
	case !strings.HasPrefix(own, "H:"):
		pattern = "H" + pattern
	}
	if f.shows("timeZoneName") {
		pattern = strings.TrimSpace(pattern + " z")
	}
	return pattern
}

func fieldKind(letter byte) string {
	if at := strings.IndexByte("EGyMdHmsSaz", letter); at >= 0 {
		return nth("weekday|era|year|month|day|hour|minute|second|fractionalSecond|dayPeriod|timeZoneName", at)
	}
	return "literal"
}

func parsePattern(pattern string) (fields []field) {
	for pattern != "" {
		if pattern[0] == '\'' {
			text, rest, _ := strings.Cut(pattern[1:], "'")
			fields, pattern = append(fields, field{text: text}), rest
			continue
		}
		count := 1
		for count < len(pattern) && pattern[count] == pattern[0] {
			count++
		}
		fields, pattern = append(fields, field{letter: pattern[0], count: count, text: pattern[:count]}), pattern[count:]
	}
	return fields
}

func (f *dateTimeFormat) parts(t time.Time) parts {
	t = t.In(cmp.Or(f.zone, time.Local))
	p := make(parts, 0, len(f.fields))
	for i := range f.fields {
		p.add(f.fields[i].kind, f.text(&f.fields[i], t))
	}
	return p
}

// digitsOf writes a number that is not negative with at least some digits.
func digitsOf(n, least int) string {
	text := strconv.Itoa(n)
	return strings.Repeat("0", max(least-len(text), 0)) + text
}

func (f *dateTimeFormat) text(x *field, t time.Time) string {
	width := x.width
	padded := func(n int) string {
		if x.count == 2 || width == "2-digit" {
			return digitsOf(n, 2)
		}
		return strconv.Itoa(n)
	}
	named := func(long, short string, index int) string {
		if width == "narrow" {
			return strings.ToUpper(string([]rune(nth(long, index))[:1]))
		}
		return nth(either(width == "long", long, short), index)
	}
	switch x.letter {
	case 'E':
		return named(f.days, f.shortDays, int(t.Weekday()))
	case 'G':
		return named("Before Christ|Anno Domini", "BC|AD", min(max(t.Year(), 0), 1))
	case 'y':
		if year := max(t.Year(), 1-t.Year()); x.count != 2 && width != "2-digit" {
			return padded(year)
		}
		return padded(max(t.Year(), 1-t.Year()) % 100)
	case 'M':
		if x.count == 3 {
			return named(f.months, f.shortMonths, int(t.Month())-1)
		}
		return padded(int(t.Month()))
	case 'd':
		return padded(t.Day())
	case 'H':
		return padded(hourIn(f.cycle, t.Hour()))
	case 'm':
		return digitsOf(t.Minute(), x.count)
	case 's':
		return digitsOf(t.Second(), x.count)
	case 'S':
		return digitsOf(t.Nanosecond(), 9)[:f.digits]
	case 'a':
		return nth(f.periods, t.Hour()/12)
	case 'z':
		return zoneName(t, width, f.region)
	}
	return x.text
}

func hourIn(cycle string, hour int) int {
	switch cycle {
	case "h11":
		return hour % 12
	case "h12":
		return (hour+11)%12 + 1
	case "h24":
		return (hour+23)%24 + 1
	}
	return hour
}

// format has a plain space before AM and PM, as V8 has, for the sake of programs that parse it.
func (f *dateTimeFormat) format(t time.Time) js.Value {
	return js.Str(strings.ReplaceAll(f.parts(t).String(), "\u202f", " "))
}

func (m *module) timeOf(v js.Value) time.Time {
	if v == js.Undefined {
		return time.Now()
	}
	ms := js.ToNumber(v)
	if !(math.Abs(ms) <= 8.64e15) {
		m.Throwf("RangeError", "Invalid time value")
	}
	return time.UnixMilli(int64(ms))
}

func (m *module) dateTimeFormatClass() js.Value {
	s := newService(m, "DateTimeFormat", hasCalendar, func(locales, given js.Value) *dateTimeFormat {
		return m.newDateTimeFormat(locales, given, "any", "date")
	}).callable()
	s.bound("format", 1, func(f *dateTimeFormat, c js.Call) js.Value { return f.format(m.timeOf(c.Argument(0))) })
	s.method("formatToParts", 1, func(f *dateTimeFormat, c js.Call) js.Value { return f.parts(m.timeOf(c.Argument(0))).list(m.Realm) })
	return s.class
}

func (m *module) defineDateMethods(exports bind.Props) {
	define := func(method string, format func(t time.Time, c js.Call) js.Value) {
		exports.Method("Date."+method, 0, func(c js.Call) js.Value {
			ms := m.Call(m.Intrinsic("Date.prototype.getTime"), c.This)
			if math.IsNaN(ms.ToFloat()) {
				return js.Str("Invalid Date")
			}
			return format(m.timeOf(ms), c)
		})
	}
	for method, what := range map[string]string{"toLocaleString": "any", "toLocaleDateString": "date", "toLocaleTimeString": "time"} {
		define(method, func(t time.Time, c js.Call) js.Value {
			return reuse(m, what, c, 0, func(locales, given js.Value) *dateTimeFormat { return m.newDateTimeFormat(locales, given, what, what) }).format(t)
		})
	}
	clock := func(t time.Time) string { return t.Format("15:04:05 GMT-0700 (") + zoneName(t, "long", "US") + ")" }
	define("toTimeString", func(t time.Time, _ js.Call) js.Value { return js.Str(clock(t)) })
	define("toString", func(t time.Time, _ js.Call) js.Value {
		return js.Str(t.Format("Mon Jan 02 ") + fmt.Sprintf(either(t.Year() < 0, "%05d ", "%04d "), t.Year()) + clock(t))
	})
}
