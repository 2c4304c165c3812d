package weburl

import "strings"

// The setters leave the URL as it was when the value is not valid, as the standard asks.

// SetProtocol changes the scheme, though never between a special one and another.
func (u *URL) SetProtocol(value string) {
	scheme, _ := cutScheme(stripBreaks(value) + ":")
	port, special := defaultPort(scheme)
	if scheme == "" || special != u.special() || scheme == "file" && u.hasCredentialsOrPort() || u.Scheme == "file" && u.Hostname == "" {
		return
	}
	u.Scheme = scheme
	if u.Port == port {
		u.Port = ""
	}
}

func (u *URL) hasCredentialsOrPort() bool {
	return u.Username != "" || u.Password != "" || u.Port != ""
}

func (u *URL) takesCredentialsOrPort() bool { return u.Hostname != "" && u.Scheme != "file" }

// SetUsername changes the user name.
func (u *URL) SetUsername(value string) {
	if u.takesCredentialsOrPort() {
		u.Username = userinfoSet.Encode(value)
	}
}

// SetPassword changes the password.
func (u *URL) SetPassword(value string) {
	if u.takesCredentialsOrPort() {
		u.Password = userinfoSet.Encode(value)
	}
}

// SetHost changes the host name, and the port if value has one.
func (u *URL) SetHost(value string) {
	if host, port := u.cutHost(value); u.replaceHost(host, port) && len(port) > 1 {
		u.SetPort(port[1:])
	}
}

// SetHostname changes the host name.
func (u *URL) SetHostname(value string) {
	if host, port := u.cutHost(value); port == "" {
		u.replaceHost(host, port)
	}
}

func (u *URL) cutHost(value string) (host, port string) {
	value, _ = u.cutSegment(stripBreaks(value))
	if end := strings.IndexAny(value, "?#"); end >= 0 {
		value = value[:end]
	}
	if u.Scheme == "file" {
		return value, ""
	}
	return cutPort(value)
}

func (u *URL) replaceHost(host, port string) bool {
	return !u.opaque && (host != "" || port == "" && !u.hasCredentialsOrPort()) && u.setHost(host)
}

// SetPort changes the port to the digits that value starts with.
func (u *URL) SetPort(value string) {
	switch {
	case !u.takesCredentialsOrPort():
	case value == "":
		u.Port = ""
	default:
		value = stripBreaks(value)
		u.setPort(value[:len(value)-len(strings.TrimLeft(value, "0123456789"))])
	}
}

// SetPathname changes the path.
func (u *URL) SetPathname(value string) {
	if !u.opaque {
		u.setPath(stripBreaks(value))
	}
}

// SetSearch changes the query. An empty value removes it.
func (u *URL) SetSearch(value string) {
	u.Query = ""
	if value != "" {
		u.setQuery("?" + stripBreaks(strings.TrimPrefix(value, "?")))
	}
}

// SetHash changes the fragment. An empty value removes it.
func (u *URL) SetHash(value string) {
	u.Fragment = ""
	if value != "" {
		u.Fragment = fragmentSet.Encode("#" + stripBreaks(strings.TrimPrefix(value, "#")))
	}
}
