package termtext

import "strings"

// Strip removes escape sequences from s.
func Strip(s string) string {
	if strings.IndexByte(s, 0x1b) < 0 && !strings.Contains(s, "\u009b") {
		return s
	}
	var kept strings.Builder
	kept.Grow(len(s))
	from := 0
	for i := 0; i < len(s); i++ {
		if s[i] != 0x1b && s[i] != "\u009b"[0] {
			continue
		}
		if rest, ok := cutEscape(s[i:]); ok {
			kept.WriteString(s[from:i])
			from = len(s) - len(rest)
			i = from - 1
		}
	}
	kept.WriteString(s[from:])
	return kept.String()
}

// cutEscape returns what follows the escape sequence that s starts with.
func cutEscape(s string) (rest string, ok bool) {
	if s, ok = cutAny(s, "\x1b", "\u009b"); !ok {
		return "", false
	}
	body := skip(s, len(s), isOpener)
	if rest, ok = cutCommand(body); ok {
		return rest, true
	} else if rest, ok = cutControl(body); ok {
		return rest, true
	}
	// A semicolon among the openers may yet start the parameters of a command.
	openers := s[:len(s)-len(body)]
	if last := strings.LastIndexByte(openers, ';'); last >= 0 {
		return cutCommand(s[last:])
	}
	return "", false
}

// cutCommand takes an operating system command: perhaps a name, its parameters and a terminator. Only
// one with a name may have empty parameters.
func cutCommand(s string) (rest string, ok bool) {
	rest = skip(s, len(s), isAlphanumeric)
	for named := len(rest) < len(s); strings.HasPrefix(rest, ";"); {
		next := skip(rest[1:], len(rest), isParameter)
		if !named && len(next) == len(rest)-1 {
			return "", false
		}
		rest = next
	}
	return cutAny(rest, "\x07", "\x1b\\", "\u009c")
}

// cutControl takes a control sequence: numbers of up to four digits, and a final character, for
// which the last digit does if there is no other.
func cutControl(s string) (rest string, ok bool) {
	const mostDigits = 4
	rest = skip(s, mostDigits, isDigit)
	for len(rest) < len(s) && strings.HasPrefix(rest, ";") {
		rest = skip(rest[1:], mostDigits, isDigit)
	}
	if rest != "" && isFinal(rest[0]) {
		return rest[1:], true
	}
	numbers := strings.TrimRight(s[:len(s)-len(rest)], ";")
	return s[len(numbers):], numbers != ""
}

func cutAny(s string, prefixes ...string) (rest string, ok bool) {
	for _, prefix := range prefixes {
		if s != "" && s[0] == prefix[0] && strings.HasPrefix(s, prefix) {
			return s[len(prefix):], true
		}
	}
	return "", false
}

// skip passes up to most bytes of a class.
func skip(s string, most int, is func(byte) bool) string {
	n := 0
	for n < min(len(s), most) && is(s[n]) {
		n++
	}
	return s[n:]
}

func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isAlphanumeric(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' }
func isOpener(c byte) bool {
	return c == '[' || c == ']' || c == '(' || c == ')' || c == '#' || c == ';' || c == '?'
}
func isParameter(c byte) bool { return isAlphanumeric(c) || strings.IndexByte("-_/#&.:=?%@~", c) >= 0 }

func isFinal(c byte) bool {
	return isDigit(c) || 'A' <= c && c <= 'T' && c != 'Q' || 'f' <= c && c <= 'u' && c != 'o' && c != 'p' || strings.IndexByte("Zcy=><~", c) >= 0
}
