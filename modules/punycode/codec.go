package punycode

import (
	"errors"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// The parameters of RFC 3492. x/net/idna has the same algorithm, but only for whole domain names.
const (
	base, lowest, highest = 36, 1, 26
	skew, damp            = 38, 700
	firstBias             = 72
	digits                = "abcdefghijklmnopqrstuvwxyz0123456789"
)

var (
	errOverflow = errors.New("Overflow: input needs wider integers to process")
	errNotBasic = errors.New("Illegal input >= 0x80 (not a basic code point)")
	errInvalid  = errors.New("Invalid input")
)

func adapt(delta, points int, first bool) (bias int) {
	if first {
		delta /= damp
	} else {
		delta /= 2
	}
	for delta += delta / points; delta > (base-lowest)*highest/2; delta /= base - lowest {
		bias += base
	}
	return bias + (base-lowest+1)*delta/(delta+skew)
}

func threshold(k, bias int) int { return min(max(k-bias, lowest), highest) }

func encode(text []rune) (string, error) {
	var out []byte
	for _, r := range text {
		if r < utf8.RuneSelf {
			out = append(out, byte(r))
		}
	}
	basic := len(out)
	if basic > 0 {
		out = append(out, '-')
	}
	next, delta, bias, done := rune(utf8.RuneSelf), 0, firstBias, basic
	for _, point := range slices.Compact(slices.Sorted(slices.Values(text))[basic:]) {
		if delta += int(point-next) * (done + 1); delta > math.MaxInt32 {
			return "", errOverflow
		}
		for _, r := range text {
			if r < point {
				delta++
			} else if r == point {
				rest := delta
				for k := base; rest >= threshold(k, bias); k += base {
					t := threshold(k, bias)
					out, rest = append(out, digits[t+(rest-t)%(base-t)]), (rest-t)/(base-t)
				}
				out, bias = append(out, digits[rest]), adapt(delta, done+1, done == basic)
				delta, done = 0, done+1
			}
		}
		next, delta = point+1, delta+1
	}
	return string(out), nil
}

func decode(text string) (out []rune, err error) {
	if end := strings.LastIndexByte(text, '-'); end > 0 {
		if out, text = []rune(text[:end]), text[end+1:]; len(out) != end {
			return nil, errNotBasic
		}
	}
	text = strings.ToLower(text)
	for point, at, bias := utf8.RuneSelf, 0, firstBias; text != ""; at++ {
		before := at
		for weight, k := 1, base; ; k += base {
			if text == "" || !strings.Contains(digits, text[:1]) {
				return nil, errInvalid
			}
			digit := strings.IndexByte(digits, text[0])
			if at, text = at+digit*weight, text[1:]; at > math.MaxInt32 {
				return nil, errOverflow
			}
			if digit < threshold(k, bias) {
				break
			}
			weight *= base - threshold(k, bias)
		}
		bias = adapt(at-before, len(out)+1, before == 0)
		if point += at / (len(out) + 1); point > utf8.MaxRune {
			return nil, errOverflow
		}
		at %= len(out) + 1
		out = slices.Insert(out, at, rune(point))
	}
	return out, nil
}
