package http1

import (
	"bytes"
	"math"
)

// readFields reads headers or trailers. It returns HeadDone at the end of a head.
func (p *Parser) readFields(data []byte) (Event, int) {
	i := 0
	for i < len(data) && p.state <= atHeadLF {
		switch c := data[i]; p.state {
		case atField:
			i += p.beginField(c)
		case inName:
			i += p.readName(data[i:])
		case beforeValue:
			if isBlank(c) {
				i++
			} else {
				p.state = inValue
			}
		case inValue:
			i += p.readValue(data[i:])
		case atValueLF:
			if c == '\n' {
				i += p.step(afterValue)
			} else {
				p.fail(LFExpected, "Missing expected LF after header value")
			}
		case afterValue:
			p.endField(c)
		default:
			if c == '\n' {
				i++
			} else if !p.lenient {
				return NeedMore, i + p.fail(Strict, "Expected LF after headers")
			}
			return p.endFields(), i
		}
	}
	return NeedMore, i
}

func (p *Parser) beginField(c byte) int {
	switch {
	case c == '\r':
		return p.step(atHeadLF)
	case c == '\n' && p.lenient:
		p.state = atHeadLF
	case c == ' ' && len(p.Fields) == 0 && p.flags&inTrailers == 0:
		p.fail(UnexpectedSpace, "Unexpected space after start line")
	case c == '\n':
		p.fail(InvalidHeaderToken, "Invalid header field char")
	case c == ':':
		p.fail(InvalidHeaderToken, "Invalid header token")
	default:
		p.field.Name.Start, p.state = p.mark(), inName
	}
	return 0
}

func (p *Parser) readName(data []byte) int {
	n := 0
	for n < len(data) && (isTokenByte(data[n]) || p.lenient && data[n] == ' ') {
		n++
	}
	if n > 0 {
		return p.keep(data[:n])
	}
	if data[0] != ':' {
		return p.fail(InvalidHeaderToken, "Invalid header token")
	}
	p.field.Name.End, p.field.Value.Start = p.mark(), p.mark()
	return p.step(beforeValue)
}

func (p *Parser) readValue(data []byte) int {
	n := 0
	if p.lenient {
		n = lineLength(data)
	}
	for n < len(data) && isValueByte(data[n]) {
		n++
	}
	switch {
	case n > 0:
		return p.keep(data[:n])
	case data[0] == '\r':
		return p.step(atValueLF)
	case data[0] != '\n':
		return p.fail(InvalidHeaderToken, "Invalid header value char")
	case p.lenient:
		return p.step(afterValue)
	}
	return p.fail(CRExpected, "Missing expected CR after header value")
}

// endField looks at the first byte of the next line, because a blank there continues the value.
func (p *Parser) endField(next byte) {
	if isBlank(next) {
		switch {
		case !p.lenient:
			p.fail(InvalidHeaderToken, "Unexpected whitespace after header value")
		case p.field.Value.Start == p.mark():
			p.state = beforeValue
		default:
			p.state = inValue
		}
		return
	}
	f := p.field
	value := trimBlanks(p.Text[f.Value.Start:])
	f.Value.End = f.Value.Start + int32(len(value))
	p.Fields, p.state = append(p.Fields, f), atField

	switch name := trimBlanks(p.Text[f.Name.Start:f.Name.End]); {
	case is(name, "connection"), is(name, "proxy-connection"):
		p.noteConnection(value)
	case is(name, "content-length"):
		p.noteLength(value)
	case is(name, "transfer-encoding"):
		p.noteEncoding(value)
	case is(name, "upgrade") && len(value) > 0:
		p.flags |= hasUpgrade
	}
}

func trimBlanks(text []byte) []byte {
	for len(text) > 0 && isBlank(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	for len(text) > 0 && isBlank(text[0]) {
		text = text[1:]
	}
	return text
}

func (p *Parser) noteConnection(value []byte) {
	for option := range bytes.SplitSeq(value, []byte{','}) {
		switch option = trimBlanks(option); {
		case is(option, "keep-alive"):
			p.flags |= saysKeepAlive
		case is(option, "close"):
			p.flags |= saysClose
		case is(option, "upgrade"):
			p.flags |= saysUpgrade
		}
	}
}

func (p *Parser) noteLength(value []byte) int {
	switch {
	case p.flags&hasEncoding != 0 && !p.lenient:
		return p.fail(InvalidContentLength, "Content-Length can't be present with Transfer-Encoding")
	case len(value) == 0:
		return p.fail(InvalidContentLength, "Empty Content-Length")
	case p.flags&hasLength != 0:
		return p.fail(UnexpectedContentLength, "Duplicate Content-Length")
	}
	p.flags |= hasLength
	for _, c := range value {
		if !isDigit(c) {
			return p.fail(InvalidContentLength, "Invalid character in Content-Length")
		}
		digit := uint64(c - '0')
		if p.remaining > (math.MaxUint64-digit)/10 {
			return p.fail(InvalidContentLength, "Content-Length overflow")
		}
		p.remaining = p.remaining*10 + digit
	}
	return 0
}

// noteEncoding sets the chunked flag if that is the last coding. A request may have nothing after it,
// or two servers could disagree on where the request ends.
func (p *Parser) noteEncoding(value []byte) int {
	if p.flags&hasLength != 0 && !p.lenient {
		return p.fail(InvalidTransferEncoding, "Transfer-Encoding can't be present with Content-Length")
	}
	if len(value) == 0 {
		return 0
	}
	p.flags |= hasEncoding
	for coding := range bytes.SplitSeq(value, []byte{','}) {
		if p.flags&chunked != 0 && p.kind == Request && !p.lenient {
			return p.fail(InvalidTransferEncoding, "Invalid `Transfer-Encoding` header value")
		}
		p.flags &^= chunked
		if is(trimBlanks(coding), "chunked") {
			p.flags |= chunked
		}
	}
	return 0
}

func (p *Parser) endFields() Event {
	if p.flags&inTrailers != 0 {
		p.state = atEnd
		return NeedMore
	}
	const both = saysUpgrade | hasUpgrade
	p.Upgrade = p.IsConnect() || p.flags&both == both && (p.kind == Request || p.Status == 101)
	p.KeepAlive = p.keepAlive()
	p.state = afterHead
	return HeadDone
}

func (p *Parser) keepAlive() bool {
	if p.Major > 0 && p.Minor > 0 {
		return p.flags&saysClose == 0 && !p.endsAtEOF()
	}
	return p.flags&saysKeepAlive != 0 && !p.endsAtEOF()
}
