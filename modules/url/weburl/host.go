package weburl

import (
	"net/netip"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

// forbiddenInHost lists what no host may hold. A domain also refuses % and all controls.
const forbiddenInHost = "\x00\t\n\r #/:<>?@[\\]^|"

var domains = sync.OnceValue(func() *idna.Profile {
	return idna.New(idna.MapForLookup(), idna.BidiRule(), idna.Transitional(false),
		idna.StrictDomainName(false), idna.CheckHyphens(false))
})

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// ToASCII returns the lower-case Punycode form of a domain.
func ToASCII(domain string) (string, bool) {
	if !strings.ContainsFunc(domain, func(c rune) bool { return c >= utf8.RuneSelf }) {
		if domain = strings.ToLower(domain); !strings.Contains(domain, "xn--") {
			return domain, true
		}
	}
	ascii, err := domains().ToASCII(domain)
	return ascii, err == nil && !strings.ContainsRune(domain, utf8.RuneError)
}

// ToUnicode returns a domain with its Punycode labels decoded.
func ToUnicode(domain string) string {
	if unicode, err := domains().ToUnicode(domain); err == nil {
		return unicode
	}
	return domain
}

// parseHost returns the serialised form of a domain or an IP address.
func parseHost(text string, special bool) (string, bool) {
	if strings.HasPrefix(text, "[") {
		return parseIPv6(text)
	}
	if !special {
		return controlSet.Encode(text), !strings.ContainsAny(text, forbiddenInHost)
	}
	if !isPlainDomain(text) {
		var ok bool
		text, _ = Decode(text)
		if text, ok = ToASCII(text); !ok || strings.ContainsAny(text, forbiddenInHost) ||
			strings.ContainsFunc(text, func(c rune) bool { return c < ' ' || c == '%' || c > '~' }) {
			return "", false
		}
	}
	if endsInNumber(text) {
		return parseIPv4(text)
	}
	return text, text != ""
}

// isPlainDomain reports whether text needs neither decoding nor mapping.
func isPlainDomain(text string) bool {
	for i := range len(text) {
		if c := text[i]; (c < 'a' || c > 'z') && !isDigit(c) && c != '.' && (c != '-' || i > 0 && text[i-1] == '-') {
			return false
		}
	}
	return true
}

func endsInNumber(domain string) bool {
	domain = strings.TrimSuffix(domain, ".")
	last := domain[strings.LastIndexByte(domain, '.')+1:]
	if last == "" || !isDigit(last[0]) {
		return false
	}
	_, isNumber := parseIPv4Number(last)
	return isNumber || strings.Trim(last, "0123456789") == ""
}

// parseIPv4Number reads decimal, octal or hexadecimal. Anything too large comes out past 32 bits.
func parseIPv4Number(text string) (uint64, bool) {
	base := uint64(10)
	switch {
	case text == "":
		return 0, false
	case strings.HasPrefix(text, "0x"):
		base, text = 16, text[2:]
	case text[0] == '0':
		base = 8
	}
	var n uint64
	for i := range len(text) {
		digit := uint64(hexValue(text[i]))
		if digit >= base {
			return 0, false
		}
		n = min(n*base+digit, 1<<32)
	}
	return n, true
}

func parseIPv4(text string) (string, bool) {
	rest := strings.TrimSuffix(text, ".")
	var address uint64
	for bits, more := 32, true; more; bits -= 8 {
		var part string
		part, rest, more = strings.Cut(rest, ".")
		n, ok := parseIPv4Number(part)
		if !ok || bits == 0 || more && n > 255 || n >= 1<<bits {
			return "", false
		}
		if more {
			n <<= bits - 8 // the last part fills all the bytes that remain
		}
		address |= n
	}
	return netip.AddrFrom4([4]byte{byte(address >> 24), byte(address >> 16), byte(address >> 8), byte(address)}).String(), true
}

func parseIPv6(text string) (string, bool) {
	inner, closed := strings.CutSuffix(text[1:], "]")
	address, err := netip.ParseAddr(inner)
	if !closed || err != nil || !address.Is6() || address.Zone() != "" {
		return "", false
	}
	if address.Is4In6() { // netip would write the dotted form
		b := address.As16()
		return "[::ffff:" + strconv.FormatInt(int64(b[12])<<8|int64(b[13]), 16) + ":" + strconv.FormatInt(int64(b[14])<<8|int64(b[15]), 16) + "]", true
	}
	return "[" + address.String() + "]", true
}
