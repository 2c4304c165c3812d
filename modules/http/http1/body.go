package http1

import "math"

// maxChunkExtensions bounds the extensions of one chunk, which nothing else would.
const maxChunkExtensions = 16 << 10

func (p *Parser) bodiless() bool {
	return p.flags&skipBody != 0 || p.Status/100 == 1 || p.Status == 204 || p.Status == 304
}

// endsAtEOF reports whether only the end of the connection can end the message.
func (p *Parser) endsAtEOF() bool {
	if p.kind == Request || p.bodiless() {
		return false
	}
	return p.flags&chunked == 0 && (p.flags&hasEncoding != 0 || p.flags&hasLength == 0)
}

// chooseFraming decides how the body is delimited, once the caller has seen the head.
func (p *Parser) chooseFraming() {
	p.clearText()
	switch {
	case p.bodiless() || p.Upgrade && p.IsConnect():
		p.state = atEnd
	case p.flags&chunked != 0:
		p.beginChunk()
	case p.flags&hasEncoding != 0 && p.kind == Request && !p.lenient:
		p.fail(InvalidTransferEncoding, "Request has invalid `Transfer-Encoding`")
	case p.flags&hasEncoding != 0 || p.endsAtEOF():
		p.state = inBodyUntilEOF
	case p.remaining > 0:
		p.state = inBody
	default:
		p.state = atEnd
	}
}

func (p *Parser) readBody(data []byte) int {
	if p.state == inBodyUntilEOF {
		p.Chunk = data
		return len(data)
	}
	n := min(uint64(len(data)), p.remaining)
	p.Chunk = data[:n]
	if p.remaining -= n; p.remaining == 0 {
		if p.state == inChunk {
			p.state = atChunkCR
		} else {
			p.state = atEnd
		}
	}
	return int(n)
}

func (p *Parser) beginChunk() int {
	p.remaining, p.extension = 0, 0
	return p.step(inChunkSize)
}

// readChunkFraming reads the lines round a chunk's data, and returns the bytes used.
func (p *Parser) readChunkFraming(data []byte) int {
	i := 0
	for i < len(data) && p.state >= inChunkSize && p.state <= atChunkLF {
		switch c := data[i]; p.state {
		case inChunkSize:
			i += p.readChunkSize(c)
		case inExtension, inQuotedExtension, inQuotedPair:
			i += p.readExtension(c)
		case atChunkSizeLF:
			i += p.endChunkSize(c)
		default:
			i += p.endChunk(c)
		}
	}
	return i
}

func (p *Parser) readChunkSize(c byte) int {
	digit := uint64(c - '0')
	if c|0x20 >= 'a' && c|0x20 <= 'f' {
		digit = uint64(c|0x20-'a') + 10
	} else if !isDigit(c) {
		return p.readAfterChunkSize(c)
	}
	if p.remaining > math.MaxUint64>>4 {
		return p.fail(InvalidChunkSize, "Chunk size overflow")
	}
	p.remaining, p.matched = p.remaining<<4|digit, 1
	return 1
}

func (p *Parser) readAfterChunkSize(c byte) int {
	switch {
	case p.matched == 0:
	case c == ';', isBlank(c) && p.lenient:
		return p.step(inExtension)
	case c == '\r', c == '\n':
		return p.beginChunkSizeEnd(c, "Missing expected CR after chunk size")
	}
	return p.fail(InvalidChunkSize, "Invalid character in chunk size")
}

func (p *Parser) beginChunkSizeEnd(c byte, reason string) int {
	switch {
	case c == '\r':
		return p.step(atChunkSizeLF)
	case p.lenient:
		return p.endChunkSize(c)
	}
	return p.fail(CRExpected, reason)
}

// The parts of a chunk extension, which matched holds while one is being read.
const (
	beforeExtension = iota
	inExtensionName
	inExtensionValue
	afterQuotedValue
)

func (p *Parser) readExtension(c byte) int {
	switch {
	case p.state == inExtension && (c == '\r' || c == '\n') && (p.matched != beforeExtension || p.lenient):
		return p.beginChunkSizeEnd(c, "Missing expected CR after chunk extension name")
	case p.state == inExtension:
		if !p.readUnquotedExtension(c) {
			if c > ' ' {
				p.matched = max(p.matched, inExtensionName)
			}
			return p.fail(Strict, "Invalid character in chunk extensions"+[...]string{"", " name", " value", " quote value"}[p.matched])
		}
	case !isValueByte(c):
		return p.fail(Strict, "Invalid character in chunk extensions quoted value")
	case p.state == inQuotedPair:
		p.state = inQuotedExtension
	case c == '\\':
		p.state = inQuotedPair
	case c == '"':
		p.state = inExtension
	}
	if p.extension++; p.extension > maxChunkExtensions {
		return p.fail(ChunkExtensionsOverflow, "Chunk extensions overflow")
	}
	return 1
}

func (p *Parser) readUnquotedExtension(c byte) bool {
	switch {
	case c == ';':
		p.matched = beforeExtension
	case p.lenient && isBlank(c):
	case c == '=' && p.matched <= inExtensionName:
		p.matched = inExtensionValue
	case c == '"' && p.matched == inExtensionValue:
		p.state, p.matched = inQuotedExtension, afterQuotedValue
	case isTokenByte(c) && p.matched != afterQuotedValue:
		p.matched = max(p.matched, inExtensionName)
	default:
		return false
	}
	return true
}

func (p *Parser) endChunkSize(c byte) int {
	switch {
	case c != '\n':
		return p.fail(Strict, "Missing expected LF after chunk size")
	case p.remaining > 0:
		return p.step(inChunk)
	}
	p.flags |= inTrailers
	return p.step(atField)
}

func (p *Parser) endChunk(c byte) int {
	switch {
	case c == '\r' && p.state == atChunkCR:
		return p.step(atChunkLF)
	case c == '\n' && (p.state == atChunkLF || p.lenient):
		return p.beginChunk()
	case p.lenient:
		p.beginChunk()
		return 0
	case c == '\n':
		return p.fail(CRExpected, "Missing expected CR after chunk data")
	}
	return p.fail(Strict, "Expected LF after chunk data")
}
