// Package legacyurl holds the algorithms of url.parse, url.format and url.resolve, which follow no standard.
package legacyurl

import (
	"errors"
	"strings"

	"github.com/gonode/gonode/modules/url/weburl"
)

// A URL holds the fields of Node's Url class from which the others follow. An empty field is null there.
type URL struct {
	Protocol               string
	Slashes                bool
	Auth, Host             string
	Hostname, Port         string
	Pathname, Search, Hash string

	HasAuth, HasHost bool // the field is a string, even if empty
	BadPort          bool // what follows the host's colon is no number, and went into the path
}

// The ways in which Parse fails.
var (
	ErrHost = errors.New("invalid host")
	ErrAuth = errors.New("malformed credentials")
)

// slashed reports whether a protocol is always followed by two slashes.
func slashed(protocol string) bool {
	switch strings.TrimSuffix(protocol, ":") {
	case "http", "https", "ftp", "gopher", "file", "ws", "wss":
		return true
	}
	return false
}

// Parse reads text. With slashesDenoteHost, "//a/b" names the host a.
func Parse(text string, slashesDenoteHost bool) (URL, error) {
	var u URL
	rest := strings.TrimFunc(text, func(c rune) bool { return c <= ' ' || c == '\u00a0' || c == '\ufeff' })
	head, tail := cutAny(rest, "?#")
	rest = strings.ReplaceAll(head, `\`, "/") + tail
	if !slashesDenoteHost && strings.HasPrefix(rest, "/") && !strings.HasPrefix(rest, "///") &&
		!strings.Contains(head, "@") && !strings.ContainsAny(rest, "# \t\n\v\f\r") {
		u.Pathname, u.Search = cutAny(rest, "?")
		return u, nil
	}

	const protocolChars = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.+-"
	var written string
	if n := len(rest) - len(strings.TrimLeft(rest, protocolChars)); n > 0 && strings.HasPrefix(rest[n:], ":") {
		written, rest = rest[:n+1], rest[n+1:]
		u.Protocol = strings.ToLower(written)
	}
	if u.Protocol != "javascript:" {
		u.Slashes = strings.HasPrefix(rest, "//") && (slashesDenoteHost || written != "" || startsWithUser(rest[2:]))
		if u.Slashes {
			rest = rest[2:]
		}
		if u.Slashes || written != "" && !slashed(written) {
			var err error
			if rest, err = u.parseAuthority(rest); err != nil {
				return u, err
			}
		}
		rest = escapeASCII(rest, "\t\n\r \"'<>\\^`{|}")
	}
	rest, u.Hash = cutAny(rest, "#")
	u.Pathname, u.Search = cutAny(rest, "?")
	if slashed(u.Protocol) && u.Hostname != "" && u.Pathname == "" {
		u.Pathname = "/"
	}
	return u, nil
}

func cutAny(s, chars string) (before, from string) {
	if i := strings.IndexAny(s, chars); i >= 0 {
		return s[:i], s[i:]
	}
	return s, ""
}

func startsWithUser(s string) bool {
	user, rest := cutAny(s, "@/")
	return user != "" && len(rest) > 1 && rest[0] == '@' && rest[1] != '@' && rest[1] != '/'
}

// escapeASCII percent-encodes the given characters and no others.
func escapeASCII(s, chars string) string {
	if !strings.ContainsAny(s, chars) {
		return s
	}
	const digits = "0123456789ABCDEF"
	out := make([]byte, 0, len(s)+16)
	for _, c := range []byte(s) {
		if strings.IndexByte(chars, c) >= 0 {
			out = append(out, '%', digits[c>>4], digits[c&15])
		} else {
			out = append(out, c)
		}
	}
	return string(out)
}

func (u *URL) parseAuthority(s string) (rest string, err error) {
	authority, rest := cutAny(s, "#/?")
	authority = strings.NewReplacer("\t", "", "\n", "", "\r", "").Replace(authority)
	if at := strings.LastIndexByte(authority, '@'); at >= 0 {
		if u.Auth, u.HasAuth = weburl.DecodeComponent(authority[:at]); !u.HasAuth {
			return "", ErrAuth
		}
		authority = authority[at+1:]
	}
	name, stray := cutAny(authority, " \"%';<>\\^`{|}")
	rest = stray + rest
	name, u.Port = cutPort(name)

	bracketed := isBracketed(name)
	if before, port := cutAny(name, ":"); !bracketed && port != "" {
		name, rest, u.BadPort = before, "/"+port+rest, true
	}
	const maxHostname = 255
	if len([]rune(name)) > maxHostname {
		name = ""
	}
	name, ok := strings.ToLower(name), !strings.Contains(name, "\x00")
	if name != "" && !bracketed {
		name, ok = weburl.ToASCII(name)
		ok = ok && name != "" && !strings.ContainsAny(name, "\x00\t\n\r #%/:<>?@[\\]^|")
	}
	if !ok {
		return "", ErrHost
	}
	u.Hostname, u.Host, u.HasHost = name, withPort(name, u.Port), true
	if bracketed {
		u.Hostname = strings.TrimSuffix(strings.TrimPrefix(name, "["), "]")
		rest = "/" + strings.TrimPrefix(rest, "/")
	}
	return rest, nil
}

// cutPort separates a final colon and its digits from a host.
func cutPort(host string) (name, port string) {
	if name, found := strings.CutSuffix(strings.TrimRight(host, "0123456789"), ":"); found {
		return name, host[len(name)+1:]
	}
	return host, ""
}

func isBracketed(name string) bool {
	return strings.HasPrefix(name, "[") && strings.HasSuffix(name, "]")
}

func withPort(name, port string) string {
	if port == "" {
		return name
	}
	return name + ":" + port
}

func withPrefix(prefix, s string) string {
	if s == "" || strings.HasPrefix(s, prefix) {
		return s
	}
	return prefix + s
}

// String returns the href.
func (u *URL) String() string {
	protocol, host, path := u.Protocol, u.Host, escapeASCII(u.Pathname, "#?")
	if protocol != "" && !strings.HasSuffix(protocol, ":") {
		protocol += ":"
	}
	if host == "" && u.Hostname != "" {
		if host = u.Hostname; strings.Contains(host, ":") && !isBracketed(host) {
			host = "[" + host + "]"
		}
		host = withPort(host, u.Port)
	}
	if host != "" && u.Auth != "" {
		host = strings.ReplaceAll(weburl.ComponentSet.Encode(u.Auth), "%3A", ":") + "@" + host
	}
	switch {
	case u.Slashes || host != "" && slashed(protocol):
		host, path = "//"+host, withPrefix("/", path)
	case protocol == "file:":
		host = "//"
	}
	return protocol + host + path + withPrefix("?", escapeASCII(u.Search, "#")) + withPrefix("#", u.Hash)
}
