package http1

import "strings"

// h2Preface is the method with which an HTTP/2 client opens a connection.
const h2Preface = "PRI"

// readStartLine reads a request line or a status line, and returns the bytes used.
func (p *Parser) readStartLine(data []byte) int {
	i := 0
	for i < len(data) && p.state <= atStartLineLF {
		switch c := data[i]; p.state {
		case inMethod:
			i += p.readMethod(c)
		case beforeTarget, inScheme, inSchemeSlashes, inAuthority:
			i += p.readOrigin(data[i : i+1])
		case inPath:
			i += p.readPath(data[i:])
		case beforeProtocol:
			if c == ' ' {
				i++
			} else {
				p.state = inProtocol
			}
		case inProtocol:
			if c != "HTTP/"[p.matched] {
				p.fail(InvalidConstant, "Expected HTTP/, RTSP/ or ICE/")
			} else if i, p.matched = i+1, p.matched+1; c == '/' {
				p.step(inVersion)
			}
		case inVersion:
			i += p.readVersion(c)
		case afterVersion:
			i += p.readAfterVersion(c)
		case inStatus:
			i += p.readStatus(c)
		case inReason:
			i += p.readReason(data[i:])
		default:
			i += p.readStartLineLF(c)
		}
	}
	return i
}

// readMethod keeps in Method a known method that starts with the bytes read so far.
func (p *Parser) readMethod(c byte) int {
	n := int(p.matched)
	if n > 0 && n == len(p.Method) {
		if c != ' ' {
			return p.fail(InvalidMethod, "Expected space after method")
		}
		return p.step(beforeTarget)
	}
	if n == 0 || p.Method[n] != c {
		if p.Method = methodStarting(p.Method[:n], c); p.Method == "" {
			return p.fail(InvalidMethod, "Invalid method encountered")
		}
	}
	p.matched++
	return 1
}

func methodStarting(prefix string, next byte) string {
	for _, m := range &methods {
		if len(m) > len(prefix) && m[len(prefix)] == next && strings.HasPrefix(m, prefix) {
			return m
		}
	}
	if prefix == "PR" && next == 'I' {
		return h2Preface
	}
	return ""
}

// readOrigin reads one byte of what comes before a target's path.
func (p *Parser) readOrigin(one []byte) int {
	c := one[0]
	if c == '\t' || c == '\f' {
		return p.fail(InvalidURL, "Invalid characters in url")
	}
	switch p.state {
	case beforeTarget:
		switch {
		case c == ' ':
			return 1
		case p.IsConnect():
			p.state = inAuthority
		case c == '/' || c == '*':
			p.state = inPath
		case isLetter(c):
			p.state = inScheme
		default:
			p.fail(InvalidURL, "Unexpected start char in url")
		}
		return 0
	case inScheme:
		if c == ':' {
			p.step(inSchemeSlashes)
		} else if !isLetter(c) {
			return p.fail(InvalidURL, "Unexpected char in url schema")
		}
	case inSchemeSlashes:
		if c != '/' {
			return p.fail(InvalidURL, "Unexpected char in url schema")
		}
		if p.matched++; p.matched == 2 {
			p.step(inAuthority)
		}
	default:
		switch {
		case strings.IndexByte("/? \r\n", c) >= 0:
			p.state = inPath
			return 0
		case c == '@' && p.flags&seenUserInfo != 0:
			return p.fail(InvalidURL, "Double @ in url")
		case c == '@':
			p.flags |= seenUserInfo
		case !isAuthorityByte(c):
			return p.fail(InvalidURL, "Unexpected char in url server")
		}
	}
	return p.keep(one)
}

func (p *Parser) readPath(data []byte) int {
	n := 0
	for n < len(data) && data[n] > ' ' && data[n] < 0x7f {
		n++
	}
	if n > 0 {
		return p.keep(data[:n])
	}
	p.Line.End = p.mark()
	switch data[0] {
	case ' ':
		return p.step(beforeProtocol)
	case '\r':
		p.Minor = 9
		return p.step(atStartLineLF)
	case '\n':
		p.Minor = 9
		return p.step(atField)
	case '\t', '\f':
		return p.fail(InvalidURL, "Invalid characters in url")
	}
	return p.fail(InvalidURL, "Invalid char in url path")
}

func (p *Parser) readVersion(c byte) int {
	switch p.matched++; {
	case p.matched == 1 && isDigit(c):
		p.Major = c - '0'
	case p.matched == 1:
		return p.fail(InvalidVersion, "Invalid major version")
	case p.matched == 2 && c != '.':
		return p.fail(InvalidVersion, "Expected dot")
	case p.matched == 3 && !isDigit(c):
		return p.fail(InvalidVersion, "Invalid minor version")
	case p.matched == 3:
		p.Minor = c - '0'
		if v := p.Major*10 + p.Minor; !p.lenient && v != 9 && v != 10 && v != 11 && v != 20 {
			p.fail(InvalidVersion, "Invalid HTTP version")
		} else {
			p.step(afterVersion)
		}
	}
	return 1
}

func (p *Parser) readAfterVersion(c byte) int {
	switch {
	case p.kind == Response && c == ' ':
		return p.step(inStatus)
	case p.kind == Response:
		return p.fail(InvalidVersion, "Expected space after version")
	case p.Method == h2Preface:
		return p.fail(PausedH2Upgrade, "Pause on PRI/Upgrade")
	case c == '\r':
		return p.step(atStartLineLF)
	case c == '\n' && p.lenient:
		return p.step(atField)
	}
	return p.fail(InvalidVersion, "Expected CRLF after version")
}

func (p *Parser) readStatus(c byte) int {
	switch {
	case p.matched < 3 && isDigit(c):
		p.Status = p.Status*10 + int(c-'0')
		p.matched++
		return 1
	case p.matched < 3:
		return p.fail(InvalidStatus, "Invalid status code")
	case c == ' ':
		return p.step(inReason)
	case c == '\r':
		return p.step(atStartLineLF)
	case c == '\n' && p.lenient:
		return p.step(atField)
	}
	return p.fail(InvalidStatus, "Invalid response status")
}

func (p *Parser) readReason(data []byte) int {
	if n := lineLength(data); n > 0 {
		return p.keep(data[:n])
	}
	p.Line.End = p.mark()
	switch {
	case data[0] == '\r':
		return p.step(atStartLineLF)
	case p.lenient:
		return p.step(atField)
	}
	return p.fail(CRExpected, "Missing expected CR after response line")
}

func (p *Parser) readStartLineLF(c byte) int {
	switch {
	case c == '\n':
		return p.step(atField)
	case p.lenient:
		p.state = atField
		return 0
	case p.kind == Request:
		return p.fail(Strict, "Expected CRLF after version")
	}
	return p.fail(Strict, "Expected LF after CR")
}

// lineLength counts the bytes before the first CR or LF.
func lineLength(data []byte) int {
	for i, c := range data {
		if c == '\r' || c == '\n' {
			return i
		}
	}
	return len(data)
}
