package intl

import (
	"math"
	"strconv"
	"strings"

	js "github.com/gonode/gonode/runtime/engine"
)

// A decimal is 0.digits times ten to the power of point. A float becomes its shortest digits, so
// 1.005 rounds up, as it does in ICU.
type decimal struct {
	digits   string // with no zero at either end
	point    int
	negative bool
	special  string // "nan", "infinity" or ""
}

// parseDecimal takes digits, with perhaps a sign and a point.
func parseDecimal(text string) (d decimal) {
	text, d.negative = strings.CutPrefix(text, "-")
	whole, fraction, _ := strings.Cut(text, ".")
	d.digits = strings.TrimLeft(whole+fraction, "0")
	d.point = len(d.digits) - len(fraction)
	if d.digits = strings.TrimRight(d.digits, "0"); d.digits == "" {
		d.point = 1
	}
	return d
}

func decimalOfFloat(f float64) decimal {
	if math.IsNaN(f) {
		return decimal{special: "nan"}
	} else if math.IsInf(f, 0) {
		return decimal{special: "infinity", negative: f < 0}
	}
	return parseDecimal(strconv.FormatFloat(f, 'f', -1, 64))
}

// decimalOf keeps every digit of a bigint, and of a string.
func (m *module) decimalOf(v js.Value) decimal {
	if v = js.ToPrimitive(v, "number"); js.IsBigInt(v) {
		return parseDecimal(v.String())
	}
	f := js.ToNumber(v)
	if js.IsString(v) && !math.IsNaN(f) && !math.IsInf(f, 0) && strings.Trim(v.String(), "-.0123456789") == "" {
		return parseDecimal(v.String())
	}
	return decimalOfFloat(f)
}

func (d decimal) shifted(places int) decimal {
	if d.digits != "" {
		d.point += places
	}
	return d
}

// rounded keeps some places after the point, or fewer than none.
func (d decimal) rounded(places int, mode string) decimal {
	keep := d.point + places
	if keep >= len(d.digits) || d.digits == "" {
		return d
	}
	kept, half := []byte("0"+d.digits[:max(keep, 0)]), -1
	if keep >= 0 {
		half = strings.Compare(d.digits[keep:], "5")
	}
	direction, nearest := strings.CutPrefix(mode, "half")
	away := direction == "expand" || direction == "ceil" && !d.negative || direction == "floor" && d.negative ||
		direction == "even" && kept[len(kept)-1]%2 == 1
	if nearest && half != 0 {
		away = half > 0
	}
	for i := len(kept) - 1; away; i-- {
		if away = kept[i] == '9'; away {
			kept[i] = '0'
		} else {
			kept[i]++
		}
	}
	result := parseDecimal(string(kept)).shifted(-places)
	result.negative = d.negative
	return result
}

// split returns the digits on either side of the point, without padding.
func (d decimal) split() (whole, fraction string) {
	switch {
	case d.digits == "":
		return "", ""
	case d.point <= 0:
		return "", strings.Repeat("0", -d.point) + d.digits
	case d.point >= len(d.digits):
		return d.digits + strings.Repeat("0", d.point-len(d.digits)), ""
	}
	return d.digits[:d.point], d.digits[d.point:]
}

// A precision is the options that say which digits of a number are shown.
type precision struct {
	minInteger                     int
	minFraction, maxFraction       int // maxFraction is -1 if only significant digits count
	minSignificant, maxSignificant int // 0 if only fraction digits count
	mode, priority                 string
	stripZeros                     bool
}

func (o *options) precision(minFraction, maxFraction int, compact bool) precision {
	p := precision{minInteger: o.number("minimumIntegerDigits", 1, 21, 1)}
	p.priority = o.peek("roundingPriority", "auto", "auto", "morePrecision", "lessPrecision")
	low, high := o.number("minimumFractionDigits", 0, 100, -1), o.number("maximumFractionDigits", 0, 100, -1)
	p.minSignificant = o.number("minimumSignificantDigits", 1, 21, 0)
	p.maxSignificant = o.number("maximumSignificantDigits", max(p.minSignificant, 1), 21, 0)
	switch {
	case p.minSignificant+p.maxSignificant > 0 || p.priority != "auto":
		if p.minSignificant = max(p.minSignificant, 1); p.maxSignificant == 0 {
			p.maxSignificant = 21
		}
	case compact && low < 0 && high < 0:
		p.minSignificant, p.maxSignificant, p.priority, low, high = 1, 2, "morePrecision", 0, 0
	}
	switch {
	case p.maxSignificant > 0 && p.priority == "auto":
		low, high = 0, -1
	case low < 0 && high < 0:
		low, high = minFraction, maxFraction
	case low < 0:
		low = min(minFraction, high)
	case high < 0:
		high = max(maxFraction, low)
	case low > high:
		o.Throwf("RangeError", "maximumFractionDigits value is out of range.")
	}
	p.minFraction, p.maxFraction = low, high
	if js.Put(o.resolved, "minimumIntegerDigits", js.Int(p.minInteger)); high >= 0 {
		js.Put(o.resolved, "minimumFractionDigits", js.Int(low))
		js.Put(o.resolved, "maximumFractionDigits", js.Int(high))
	}
	if p.maxSignificant > 0 {
		js.Put(o.resolved, "minimumSignificantDigits", js.Int(p.minSignificant))
		js.Put(o.resolved, "maximumSignificantDigits", js.Int(p.maxSignificant))
	}
	return p
}

// readRounding reads the options that resolvedOptions lists last.
func (p *precision) readRounding(o *options) {
	if o.number("roundingIncrement", 1, 5000, 1) != 1 {
		panic(o.Unsupported("The option roundingIncrement"))
	}
	js.Put(o.resolved, "roundingIncrement", js.Int(1))
	p.mode = strings.ToLower(o.choice("roundingMode", "halfExpand", "ceil", "floor", "expand", "trunc", "halfCeil", "halfFloor", "halfTrunc", "halfEven"))
	o.note("roundingPriority", p.priority)
	p.stripZeros = o.choice("trailingZeroDisplay", "auto", "stripIfInteger") != "auto"
}

// apply returns a number as it is shown, and its digits on either side of the point.
func (p *precision) apply(d decimal) (rounded decimal, whole, fraction string) {
	places, least := p.maxFraction, p.minFraction
	significant := p.maxSignificant - d.point
	if p.maxSignificant > 0 && (p.priority == "auto" || (significant >= places) == (p.priority == "morePrecision")) {
		d = d.rounded(significant, p.mode)
		least = p.minSignificant - d.point
	} else {
		d = d.rounded(places, p.mode)
	}
	if whole, fraction = d.split(); fraction != "" || !p.stripZeros {
		fraction += strings.Repeat("0", max(least-len(fraction), 0))
	}
	return d, strings.Repeat("0", max(p.minInteger-len(whole), 0)) + whole, fraction
}
