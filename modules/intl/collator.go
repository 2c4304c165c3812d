package intl

import (
	"cmp"
	"strings"
	"unicode"
	"unsafe"

	"golang.org/x/text/collate"
	"golang.org/x/text/unicode/norm"

	js "github.com/gonode/gonode/runtime/engine"
)

type collator struct {
	*options
	order                                             *collate.Collator
	numeric, skipAccents, skipPunctuation, upperFirst bool
	left, right                                       []byte // the memory of the last comparison
}

// mostKept is the longest text whose memory a collator keeps.
const mostKept = 4 << 10

func (m *module) newCollator(locales, given js.Value) *collator {
	c := &collator{options: m.newOptions("Collator", locales, given, anyLanguage)}
	c.choice("usage", "sort", "search")
	tag := withoutExtensions(c.tag)
	sensitivity := c.choice("sensitivity", "variant", "base", "accent", "case")
	tag, _ = tag.SetTypeForKey("ks", map[string]string{"variant": "level3", "accent": "level2", "base": "level1", "case": "level3"}[sensitivity])
	c.skipAccents = sensitivity == "case"
	c.skipPunctuation = c.flag("ignorePunctuation", false)
	c.note("collation", "default")
	c.numeric = c.flag("numeric", isNumeric(c.tag))
	c.upperFirst = c.note("caseFirst", c.peek("caseFirst", cmp.Or(c.tag.TypeForKey("kf"), "false"), "upper", "lower", "false")) == "upper"
	c.order = collate.New(tag)
	return c
}

func (c *collator) compare(a, b js.String) int {
	left, right := c.prepared(utf8Of(a, &c.left)), c.prepared(utf8Of(b, &c.right))
	if left == right {
		return 0
	}
	same := sharedStart(left, right)
	return c.order.CompareString(left[same:], right[same:])
}

// utf8Of returns text that lasts until room is next used.
func utf8Of(s js.String, room *[]byte) string {
	ascii, units := js.Contents(s)
	if units == nil {
		return ascii
	}
	text := js.AppendUTF8((*room)[:0], units)
	if cap(text) <= mostKept {
		*room = text
	}
	return unsafe.String(unsafe.SliceData(text), len(text))
}

// sharedStart returns the length of a start that cannot affect the order of two texts. It ends at a
// character that no language joins with the next, as some do "ch" or "c'h".
func sharedStart(a, b string) (length int) {
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if c := a[i]; c == ' ' || c == '_' || ',' <= c && c <= '9' {
			length = i + 1
		}
	}
	return length
}

// prepared rewrites text so that the plain order of the result is the one that the options ask for.
func (c *collator) prepared(text string) string {
	if c.skipAccents {
		text = norm.NFD.String(text)
	}
	if c.skipAccents || c.skipPunctuation || c.upperFirst {
		text = strings.Map(func(r rune) rune {
			switch {
			case c.skipAccents && unicode.Is(unicode.Mn, r), c.skipPunctuation && (unicode.IsPunct(r) || unicode.IsSpace(r)):
				return -1
			case !c.upperFirst:
				return r
			case unicode.IsUpper(r):
				return unicode.ToLower(r)
			}
			return unicode.ToUpper(r)
		}, text)
	}
	if !c.numeric {
		return text
	}
	var out []byte
	for text != "" { // each number is preceded by its length, in three digits
		rest := strings.TrimLeft(text, "0123456789")
		if rest == text {
			out, text = append(out, text[0]), text[1:]
			continue
		}
		digits := strings.TrimLeft(text[:len(text)-len(rest)], "0")
		size := min(len(digits), 999)
		out, text = append(append(out, byte('0'+size/100), byte('0'+size/10%10), byte('0'+size%10)), digits...), rest
	}
	return string(out)
}

func (m *module) collatorClass() js.Value {
	s := newService(m, "Collator", anyLanguage, m.newCollator).callable()
	s.bound("compare", 2, func(c *collator, call js.Call) js.Value {
		return m.Num(float64(c.compare(js.ToJSString(call.Argument(0)), js.ToJSString(call.Argument(1)))))
	})
	return s.class
}
