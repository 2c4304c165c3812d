// Package weburl parses, changes and serialises URLs as the WHATWG URL Standard says.
//
// The parser cuts its input at delimiters and keeps the slices that need no encoding, so a URL that is
// already in its final form costs almost no allocation.
package weburl

import "strings"

// A URL holds its components in their serialised form.
type URL struct {
	Scheme             string // without the colon
	Username, Password string
	Hostname, Port     string // Port is empty when it is the scheme's default
	Path               string
	Query, Fragment    string // with the leading ? or #, and empty when absent

	hasHost bool
	opaque  bool // the path is one string, as in mailto:a@b
}

// defaultPort returns the port that a scheme implies, and whether the standard treats the scheme specially.
func defaultPort(scheme string) (port string, special bool) {
	switch scheme {
	case "http", "ws":
		return "80", true
	case "https", "wss":
		return "443", true
	case "ftp":
		return "21", true
	}
	return "", scheme == "file"
}

func (u *URL) special() bool {
	_, special := defaultPort(u.Scheme)
	return special
}

// HasHost reports whether the URL has an authority, even an empty one.
func (u *URL) HasHost() bool { return u.hasHost }

// String returns the href.
func (u *URL) String() string {
	var authority string
	switch {
	case u.Password != "":
		authority = "//" + u.Username + ":" + u.Password + "@"
	case u.Username != "":
		authority = "//" + u.Username + "@"
	case u.hasHost:
		authority = "//"
	case !u.opaque && strings.HasPrefix(u.Path, "//"):
		authority = "/." // or the path would be read back as a host
	}
	colon := ":"[:min(len(u.Port), 1)]
	return u.Scheme + ":" + authority + u.Hostname + colon + u.Port + u.Path + u.Query + u.Fragment
}

// Host returns the host name, with the port if there is one.
func (u *URL) Host() string {
	if u.Port == "" {
		return u.Hostname
	}
	return u.Hostname + ":" + u.Port
}

// Search returns the query with its question mark, or nothing if the query is empty.
func (u *URL) Search() string { return unlessBare(u.Query) }

// Hash returns the fragment with its number sign, or nothing if the fragment is empty.
func (u *URL) Hash() string { return unlessBare(u.Fragment) }

func unlessBare(component string) string {
	if len(component) == 1 {
		return ""
	}
	return component
}

// Origin returns the scheme, host and port, or "null" for an opaque origin.
func (u *URL) Origin() string {
	if u.Scheme == "blob" {
		if inner, ok := Parse(u.Path, nil); ok && (inner.Scheme == "http" || inner.Scheme == "https") {
			return inner.Origin()
		}
	}
	if u.special() && u.Scheme != "file" {
		return u.Scheme + "://" + u.Host()
	}
	return "null"
}

// FromPath returns the file URL of an absolute path whose separators are slashes.
func FromPath(path string) URL {
	u := URL{Scheme: "file", hasHost: true}
	u.appendPath(strings.TrimPrefix(pathSet.With(`%\[]|~`).Encode(path), "/"))
	return u
}
