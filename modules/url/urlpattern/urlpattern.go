// Package urlpattern compiles the patterns of the WHATWG URL Pattern Standard to regular expressions.
package urlpattern

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gonode/gonode/modules/url/weburl"
)

// The components of a URL, as indexes.
const (
	Protocol = iota
	Username
	Password
	Hostname
	Port
	Pathname
	Search
	Hash
	Count
)

// Names are those of the components.
var Names = [Count]string{"protocol", "username", "password", "hostname", "port", "pathname", "search", "hash"}

// An Init gives some components of a pattern or a URL, by their indexes.
type Init map[int]string

// A Matcher reports whether the pattern of a protocol matches a scheme.
type Matcher func(protocol Component, scheme string) bool

// Values returns the components of a URL.
func Values(u *weburl.URL) [Count]string {
	return [Count]string{u.Scheme, u.Username, u.Password, u.Hostname, u.Port, u.Path, strings.TrimPrefix(u.Query, "?"), strings.TrimPrefix(u.Fragment, "#")}
}

func defaultPorts() map[string]string {
	return map[string]string{"http": "80", "https": "443", "ws": "80", "wss": "443", "ftp": "21", "file": ""}
}

func (m Matcher) special(protocol Component) bool {
	for scheme := range defaultPorts() {
		if m(protocol, scheme) {
			return true
		}
	}
	return false
}

// inherit fills in from a base URL what is more general than all that is given, and drops delimiters.
func (in Init) inherit(base *weburl.URL, isPattern bool) {
	for which, mark := range map[int]string{Search: "?", Hash: "#"} {
		if value, given := in[which]; given {
			in[which] = strings.TrimPrefix(value, mark)
		}
	}
	if value, given := in[Protocol]; given {
		in[Protocol] = strings.TrimSuffix(value, ":")
	}
	if base == nil {
		return
	}
	values := Values(base)
	for i := range values {
		if isPattern {
			values[i] = escapePattern(values[i])
		}
	}
	absolute := func(path string) bool {
		return strings.HasPrefix(path, "/") || isPattern && (strings.HasPrefix(path, `\/`) || strings.HasPrefix(path, "{/"))
	}
	if path, given := in[Pathname]; given && !absolute(path) && strings.HasPrefix(base.Path, "/") {
		in[Pathname] = values[Pathname][:strings.LastIndexByte(values[Pathname], '/')+1] + path
	}
	order := []int{Protocol, Hostname, Port, Pathname, Search, Hash}
	inherited := order
	if first := slices.IndexFunc(order, in.has); first >= 0 {
		inherited = order[:first]
	}
	if len(inherited) > 2 && !isPattern && !in.has(Username) {
		if in[Username] = values[Username]; !in.has(Password) {
			in[Password] = values[Password]
		}
	}
	for _, which := range inherited {
		in[which] = values[which]
	}
}

func (in Init) has(which int) bool {
	_, given := in[which]
	return given
}

// Compile compiles a pattern. base may be nil.
func Compile(in Init, base *weburl.URL, matches Matcher) (components [Count]Component, err error) {
	in.inherit(base, true)
	if port, special := defaultPorts()[in[Protocol]]; special && in.has(Port) && in[Port] == port {
		in[Port] = ""
	}
	for which := 0; which < Count && err == nil; which++ {
		pattern, c := in[which], compiler{encode: canonicalizer(which, false)}
		switch {
		case !in.has(which):
			pattern = "*"
		case which == Hostname && len(pattern) > 1 && (pattern[0] == '[' || pattern[:2] == "{[" || pattern[:2] == `\[`):
			c.delimiter, c.encode = ".", canonicalIPv6
		case which == Hostname:
			c.delimiter = "."
		case which == Pathname && matches.special(components[Protocol]):
			c.delimiter, c.prefix = "/", "/"
		case which == Pathname:
			c.encode = canonicalizer(which, true)
		}
		components[which], err = c.compile(pattern)
	}
	return components, err
}

// Resolve returns the components of the URL that some describe. base may be nil.
func Resolve(in Init, base *weburl.URL) (values [Count]string, ok bool) {
	in.inherit(base, false)
	for which := range Count {
		port, special := defaultPorts()[values[Protocol]]
		if in[which] == "" {
			continue
		}
		if values[which], ok = canonicalizer(which, values[Protocol] != "" && !special)(in[which]); !ok {
			return values, false
		}
		if which == Port && values[Port] == port {
			values[Port] = ""
		}
	}
	return values, true
}

func canonicalIPv6(text string) (string, bool) {
	return strings.ToLower(text), strings.Trim(text, "0123456789abcdefABCDEF[]:") == ""
}

// canonicalizer returns how the URL parser writes a piece of a component.
func canonicalizer(which int, opaquePath bool) func(string) (string, bool) {
	return func(text string) (string, bool) {
		const placeholder = "placeholder.invalid"
		u, ok := weburl.Parse("https://"+placeholder+"/", nil)
		switch {
		case which == Protocol:
			u, ok = weburl.Parse(text+"://"+placeholder+"/", nil)
		case which == Username:
			u.SetUsername(text)
		case which == Password:
			u.SetPassword(text)
		case which == Hostname:
			u.SetHostname(text)
			ok = u.Hostname != placeholder
		case which == Port:
			text = strings.NewReplacer("\t", "", "\n", "", "\r", "").Replace(text)
			number, err := strconv.ParseUint(text[:len(text)-len(strings.TrimLeft(text, "0123456789"))], 10, 16)
			return strconv.FormatUint(number, 10), err == nil
		case which == Pathname && opaquePath:
			return weburl.Set{}.Encode(text), true
		case which == Pathname && text[0] != '/': // a piece of a segment, where dots mean nothing
			u.SetPathname("/-" + text)
			return strings.CutPrefix(u.Path, "/-")
		case which == Pathname:
			u.SetPathname(text)
		case which == Search:
			u.Scheme = "plain"
			u.SetSearch("?" + text)
		default:
			u.SetHash("#" + text)
		}
		return Values(&u)[which], ok
	}
}
