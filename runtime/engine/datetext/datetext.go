// Package datetext reads a date from text as V8 does: the standard's ISO form, and otherwise the
// loose forms that browsers have always taken.
package datetext

import (
	"math"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

type kind uint8

const (
	end kind = iota
	number
	word
	space
	symbol
)

// A token's text is its digits, its symbol, or its word in lower case.
type token struct {
	kind  kind
	text  string
	value int // of a number's first nine significant digits
}

func (t token) isSign() bool { return t.text == "+" || t.text == "-" }

func (t token) hasDigits(count int) bool { return t.kind == number && len(t.text) == count }

func isDigit(c rune) bool { return '0' <= c && c <= '9' }

func tokenize(text string) (tokens []token) {
	for text != "" {
		c, size := utf8.DecodeRuneInString(text)
		t, rest := token{kind: symbol}, text[size:]
		switch {
		case isDigit(c):
			t.kind, rest = number, strings.TrimLeftFunc(text, isDigit)
			digits := strings.TrimLeft(text[:len(text)-len(rest)], "0")
			for _, digit := range digits[:min(len(digits), 9)] {
				t.value = t.value*10 + int(digit-'0')
			}
		case unicode.IsSpace(c):
			t.kind, rest = space, strings.TrimLeftFunc(text, unicode.IsSpace)
		case c >= 'A':
			t.kind, rest = word, strings.TrimLeftFunc(text, func(c rune) bool { return c >= 'A' && !unicode.IsSpace(c) })
		case c == '(': // a comment
			for depth := 1; depth > 0 && rest != ""; rest = rest[1:] {
				depth += strings.Count(rest[:1], "(") - strings.Count(rest[:1], ")")
			}
		}
		t.text = strings.ToLower(text[:len(text)-len(rest)])
		tokens, text = append(tokens, t), rest
	}
	return tokens
}

const unset = math.MinInt32

type parser struct {
	tokens []token

	date      []int // its numbers, in the order given
	month     int   // if it was named
	iso       bool
	clock     []int // hours, minutes, seconds and milliseconds
	afternoon int   // 12 after PM, 0 after AM

	sign, zoneHours, zoneMinutes int
}

// Parse returns the time that text names, taking it as local unless it says otherwise.
func Parse(text string, local *time.Location) (time.Time, bool) {
	p := &parser{tokens: tokenize(text), afternoon: unset, zoneHours: unset, zoneMinutes: unset}
	if !p.readISO() || !p.readLoose() {
		return time.Time{}, false
	}
	year, month, day, ok := p.calendarDay()
	clock := append(p.clock, 0, 0, 0, 0)
	if p.afternoon != unset {
		ok, clock[0] = ok && clock[0] <= 12, clock[0]%12+p.afternoon
	}
	midnight := clock[0] == 24 && clock[1]+clock[2]+clock[3] == 0
	ok = ok && (midnight || clock[0] < 24 && clock[1] < 60 && clock[2] < 60) && -300_000 < year && year < 300_000
	if p.sign != 0 {
		local, clock[2] = time.UTC, clock[2]-p.sign*(max(p.zoneHours, 0)*3600+max(p.zoneMinutes, 0)*60)
	}
	return InZone(time.Date(year, time.Month(month), day, clock[0], clock[1], clock[2], clock[3]*1e6, time.UTC), local), ok
}

// Offset returns how far ahead of UTC a zone's clocks are at an instant.
func Offset(t time.Time, zone *time.Location) time.Duration {
	_, seconds := t.In(zone).Zone()
	return time.Duration(seconds) * time.Second
}

// InZone returns when a zone's clocks show what those of UTC show at wall. Where the clocks skip that or
// show it twice, JavaScript goes by the offset before the change, and Go by either.
func InZone(wall time.Time, zone *time.Location) time.Time {
	before := Offset(wall.Add(-24*time.Hour), zone)
	if after := Offset(wall.Add(-before), zone); after != before && Offset(wall.Add(-after), zone) == after {
		return wall.Add(-after)
	}
	return wall.Add(-before)
}

func (p *parser) peek() token {
	if len(p.tokens) == 0 {
		return token{}
	}
	return p.tokens[0]
}

func (p *parser) next() token {
	t := p.peek()
	p.tokens = p.tokens[min(len(p.tokens), 1):]
	return t
}

func (p *parser) accept(text string) bool {
	found := p.peek().text == text
	if found {
		p.next()
	}
	return found
}

// pair reads a number of two digits, if there is one in range, on to a list.
func (p *parser) pair(list *[]int, low, high int) bool {
	t := p.peek()
	found := t.hasDigits(2) && low <= t.value && t.value <= high
	if found {
		*list = append(*list, p.next().value)
	}
	return found
}

func (p *parser) readSign() int {
	if p.next().text == "-" {
		return -1
	}
	return 1
}

func milliseconds(t token) (ms int) {
	for _, digit := range (t.text + "00")[:3] {
		ms = ms*10 + int(digit-'0')
	}
	return ms
}

// readISO reads as much as is in the standard's form. Past a T, the rest must be too.
func (p *parser) readISO() bool {
	switch t := p.peek(); {
	case t.isSign() && len(p.tokens) > 1 && p.tokens[1].hasDigits(6):
		if p.date = []int{p.readSign() * p.next().value}; p.date[0] == 0 && t.text == "-" {
			return false
		}
	case t.hasDigits(4):
		p.date = []int{p.next().value}
	default:
		return true
	}
	if p.accept("-") && (!p.pair(&p.date, 1, 12) || p.accept("-") && !p.pair(&p.date, 1, 31)) {
		return true
	}
	if !p.accept("t") {
		if p.iso = p.peek().kind == end; p.iso {
			p.sign = 1
		}
		return true
	}
	p.iso = true
	if !p.pair(&p.clock, 0, 24) || !p.accept(":") || !p.pair(&p.clock, 0, 59) || p.accept(":") && !p.pair(&p.clock, 0, 59) {
		return false
	}
	if len(p.clock) == 3 && p.accept(".") {
		if p.peek().kind != number {
			return false
		}
		p.clock = append(p.clock, milliseconds(p.next()))
	}
	return p.readISOZone() && p.peek().kind == end
}

func (p *parser) readISOZone() bool {
	if p.accept("z") {
		p.sign = 1
	} else if p.peek().isSign() {
		var zone []int
		if p.sign = p.readSign(); p.peek().hasDigits(4) {
			zone = []int{p.peek().value / 100, p.next().value % 100}
		} else if !p.pair(&zone, 0, 23) || !p.accept(":") || !p.pair(&zone, 0, 59) {
			return false
		}
		p.zoneHours, p.zoneMinutes = zone[0], zone[1]
	}
	return p.zoneHours < 24 && p.zoneMinutes < 60
}

// readLoose passes over words until the first number.
func (p *parser) readLoose() bool {
	for begun := len(p.date) > 0; p.peek().kind != end; {
		var ok bool
		switch t := p.peek(); {
		case t.kind == number:
			begun, ok = true, p.readNumber(p.next().value)
		case t.kind == word:
			ok = p.readWord(p.next().text, begun)
		case t.isSign() && (p.zoneHours == 0 && p.zoneMinutes == 0 || len(p.clock) > 0):
			begun, ok = true, p.readOffset()
		default:
			ok = !begun || !t.isSign() && t.text != ")"
			p.next()
		}
		if !ok || len(p.date) > 3 || len(p.clock) > 4 {
			return false
		}
	}
	return true
}

func (p *parser) readNumber(n int) bool {
	expected := len(p.clock) > 0 && (len(p.clock) < 3 && n < 60 || len(p.clock) == 3 && n < 1000)
	switch {
	case p.accept(":"):
		p.clock = append(p.clock, n)
		p.accept(".")
	case p.accept(".") && expected:
		if p.peek().kind != number {
			return false
		}
		p.clock = append(p.clock, n, milliseconds(p.next()), 0)[:max(len(p.clock)+2, 4)]
	case p.zoneHours != unset && p.zoneMinutes == unset && n < 60:
		p.zoneMinutes = n
	case expected:
		p.clock = append(p.clock, n, 0, 0)[:4]
		after := p.peek()
		return after.kind == end || after.kind == space || after.text == "z" || after.isSign()
	default:
		p.date = append(p.date, n)
		p.accept("-")
	}
	return true
}

func (p *parser) readWord(text string, begun bool) bool {
	months := []string{"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"}
	hours, isZone := map[string]int{
		"z": 0, "ut": 0, "utc": 0, "gmt": 0, "edt": 4, "est": 5, "cdt": 5, "cst": 6, "mdt": 6, "mst": 7, "pdt": 7, "pst": 8,
	}[text]
	switch month := slices.Index(months, text[:min(len(text), 3)]); {
	case (text == "am" || text == "pm") && len(p.clock) > 0:
		p.afternoon = 12 * strings.Count(text, "p")
	case month >= 0:
		p.month = month + 1
		p.accept("-")
	case isZone && begun:
		p.sign, p.zoneHours, p.zoneMinutes = -1, hours, 0
	default:
		return !begun && p.peek().kind != number
	}
	return true
}

func (p *parser) readOffset() bool {
	var t token
	if p.sign = p.readSign(); p.peek().kind == number {
		t = p.next()
	}
	switch {
	case p.peek().text == ":":
		p.zoneHours, p.zoneMinutes = t.value, unset
	case len(t.text) > 2:
		p.zoneHours, p.zoneMinutes = t.value/100, t.value%100
	default:
		p.zoneHours, p.zoneMinutes = t.value, 0
	}
	return p.zoneMinutes == unset || 0 < len(t.text) && len(t.text) <= 4
}

// calendarDay takes the first number for the year if it cannot be a day. A number that is left out is 1.
func (p *parser) calendarDay() (year, month, day int, ok bool) {
	n := append(p.date, 1, 1, 1)
	yearFirst := p.iso || n[0] < 1 || n[0] > 31
	switch {
	case p.month == 0 && yearFirst:
		year, month, day = n[0], n[1], n[2]
	case p.month == 0:
		month, day, year = n[0], n[1], n[2]
	case yearFirst:
		year, month, day = n[0], p.month, n[1]
	default:
		day, month, year = n[0], p.month, n[1]
	}
	if !p.iso && 0 <= year && year < 100 {
		year = (year+50)%100 + 1950
	}
	return year, month, day, len(p.date) > 0 && 1 <= month && month <= 12 && 1 <= day && day <= 31
}
