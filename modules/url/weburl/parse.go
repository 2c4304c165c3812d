package weburl

import (
	"strconv"
	"strings"
)

// Parse reads input, which may be relative if base is not nil.
func Parse(input string, base *URL) (u URL, ok bool) {
	input = stripBreaks(strings.TrimFunc(input, func(c rune) bool { return c <= ' ' }))
	input, fragment := cutBefore(input, '#')
	rest, query := cutBefore(input, '?')

	scheme, rest := cutScheme(rest)
	switch {
	case scheme != "":
		u.Scheme = scheme
		if base != nil && (base.Scheme != scheme || !u.special()) {
			base = nil
		}
	case base == nil || base.opaque && (input != "" || fragment == ""):
		return u, false
	default:
		u.Scheme = base.Scheme
	}

	ok = true
	switch twoSlashes := u.slashAt(rest, 0) && u.slashAt(rest, 1); {
	case base != nil && rest == "":
		u = *base
		if query == "" {
			query = base.Query
		}
	case u.Scheme == "file":
		ok = u.parseFile(rest, base)
	case u.special() && (twoSlashes || base == nil):
		ok = u.parseAuthority(strings.TrimLeft(rest, `/\`))
	case twoSlashes:
		ok = u.parseAuthority(rest[2:])
	case base != nil:
		u = *base
		u.resolvePath(rest)
	case u.slashAt(rest, 0):
		u.appendPath(rest[1:])
	default:
		u.opaque, u.Path = true, controlSet.Encode(rest)
		if path, spaced := strings.CutSuffix(u.Path, " "); spaced {
			u.Path = path + "%20" // or it would be lost with the query and fragment
		}
	}
	u.setQuery(query)
	u.Fragment = fragmentSet.Encode(fragment)
	return u, ok
}

func stripBreaks(s string) string {
	for i := range len(s) {
		if s[i] <= '\r' {
			return strings.Map(func(c rune) rune {
				if c == '\t' || c == '\n' || c == '\r' {
					return -1
				}
				return c
			}, s)
		}
	}
	return s
}

func cutBefore(s string, delimiter byte) (before, from string) {
	if i := strings.IndexByte(s, delimiter); i >= 0 {
		return s[:i], s[i:]
	}
	return s, ""
}

func cutScheme(s string) (scheme, rest string) {
	for i := range len(s) {
		switch c := s[i]; {
		case isLetter(c), i > 0 && (isDigit(c) || c == '+' || c == '-' || c == '.'):
		case i > 0 && c == ':':
			return strings.ToLower(s[:i]), s[i+1:]
		default:
			return "", s
		}
	}
	return "", s
}

func (u *URL) slashAt(s string, i int) bool {
	return i < len(s) && (s[i] == '/' || s[i] == '\\' && u.special())
}

// cutSegment splits s before its first slash.
func (u *URL) cutSegment(s string) (segment, rest string) {
	i := 0
	for i < len(s) && s[i] != '/' && (s[i] != '\\' || !u.special()) {
		i++
	}
	return s[:i], s[i:]
}

func (u *URL) setQuery(query string) {
	if u.special() {
		u.Query = specialQuerySet.Encode(query)
	} else {
		u.Query = querySet.Encode(query)
	}
}

// parseAuthority reads what follows the two slashes, the path included.
func (u *URL) parseAuthority(s string) bool {
	authority, path := u.cutSegment(s)
	at := strings.LastIndexByte(authority, '@')
	if at >= 0 {
		name, password, _ := strings.Cut(authority[:at], ":")
		u.Username, u.Password = userinfoSet.Encode(name), userinfoSet.Encode(password)
	}
	host, port := cutPort(authority[at+1:])
	if host == "" && authority != "" || !u.setHost(host) || len(port) > 1 && !u.setPort(port[1:]) {
		return false
	}
	u.setPath(path)
	return true
}

// cutPort splits s before the first colon that is outside brackets.
func cutPort(s string) (host, port string) {
	bracketed := false
	for i := range len(s) {
		switch s[i] {
		case '[', ']':
			bracketed = s[i] == '['
		case ':':
			if !bracketed {
				return s[:i], s[i:]
			}
		}
	}
	return s, ""
}

func (u *URL) setHost(text string) bool {
	host, ok := parseHost(text, u.special())
	if u.Scheme == "file" && (text == "" || host == "localhost") {
		host, ok = "", true
	}
	if ok {
		u.Hostname, u.hasHost = host, true
	}
	return ok
}

func (u *URL) setPort(digits string) bool {
	if _, err := strconv.ParseUint(digits, 10, 16); err != nil {
		return false
	}
	for len(digits) > 1 && digits[0] == '0' {
		digits = digits[1:]
	}
	u.Port = digits
	if port, _ := defaultPort(u.Scheme); port == digits {
		u.Port = ""
	}
	return true
}

func (u *URL) parseFile(s string, base *URL) bool {
	u.hasHost = true
	if u.slashAt(s, 0) && u.slashAt(s, 1) {
		host, path := u.cutSegment(s[2:])
		if isDrive(host) {
			host, path = "", s[2:]
		}
		u.setPath(path)
		return u.setHost(host)
	}
	if base == nil {
		u.setPath(s)
		return true
	}
	u.Hostname = base.Hostname
	rooted := u.slashAt(s, 0)
	if rooted {
		s = s[1:]
	}
	first, _ := u.cutSegment(s)
	drive, _ := u.cutSegment(strings.TrimPrefix(base.Path, "/"))
	switch {
	case isDrive(first):
	case !rooted:
		u.Path = base.Path[:u.parentLength([]byte(base.Path))]
	case isDrive(drive) && drive[1] == ':':
		u.Path = "/" + drive
	}
	u.appendPath(s)
	return true
}

func isDrive(segment string) bool {
	return len(segment) == 2 && isLetter(segment[0]) && (segment[1] == ':' || segment[1] == '|')
}

// setPath replaces the path by s, whose leading slash is optional.
func (u *URL) setPath(s string) {
	u.Path = ""
	switch {
	case u.slashAt(s, 0):
		u.resolvePath(s)
	case s != "" || u.special() || !u.hasHost:
		u.appendPath(s)
	}
}

// resolvePath follows a reference that is not empty, from the present path.
func (u *URL) resolvePath(s string) {
	switch {
	case isFinalPath(s):
		u.Path = s
	case u.slashAt(s, 0):
		u.Path = ""
		u.appendPath(s[1:])
	default:
		u.Path = u.Path[:u.parentLength([]byte(u.Path))]
		u.appendPath(s)
	}
}

// isFinalPath reports whether s is a path from the root that parsing would leave as it is.
func isFinalPath(s string) bool {
	for i := 1; i < len(s); i++ {
		if c := s[i]; pathSet.has(c) || c == '\\' || c == '|' || s[i-1] == '/' && (c == '.' || c == '%') {
			return false
		}
	}
	return s[0] == '/'
}

// parentLength returns the length of path without its last segment. A file URL never loses its drive.
func (u *URL) parentLength(path []byte) int {
	if u.Scheme == "file" && len(path) == 3 && isLetter(path[1]) && path[2] == ':' {
		return 3
	}
	n := max(len(path)-1, 0)
	for n > 0 && path[n] != '/' {
		n--
	}
	return n
}

// appendPath adds the segments of s, working out the dot segments.
func (u *URL) appendPath(s string) {
	path := append(make([]byte, 0, 128), u.Path...)
	for {
		segment, rest := u.cutSegment(s)
		dots := countDots(segment)
		if dots == 2 {
			path = path[:u.parentLength(path)]
		}
		switch {
		case u.Scheme == "file" && len(path) == 0 && isDrive(segment):
			path = append(path, '/', segment[0], ':')
		case dots == 0:
			path = pathSet.append(append(path, '/'), segment)
		case rest == "":
			path = append(path, '/')
		}
		if rest == "" {
			u.Path = string(path)
			return
		}
		s = rest[1:]
	}
}

// countDots returns 1 for ".", 2 for "..", in either spelling, and 0 for any other segment.
func countDots(segment string) int {
	if len(segment) <= len("%2e%2e") {
		if decoded, _ := Decode(segment); decoded == "." || decoded == ".." {
			return len(decoded)
		}
	}
	return 0
}
