package http

// This file fixes the head of an outgoing message, and with it how the body is framed and whether
// the connection is kept.

import (
	"strconv"

	"github.com/gonode/gonode/modules/net"
	js "github.com/gonode/gonode/runtime/engine"
)

// A draft is a head that is being written, with what its headers have said so far.
type draft struct {
	text                                                []byte
	connection, length, encoding, date, expect, trailer bool
}

func (o *outgoing) fixHead() {
	switch {
	case o.head != nil:
	case js.Get(o.object, "_implicitHeader") == o.m.plain.implicitHeader:
		o.writeImplicitHead()
	default:
		o.m.rt.Invoke(o.object, "_implicitHeader")
	}
}

// storeHead fixes the head, with the given headers or, if they are nil, those that were set.
// status is 0 for a request.
func (o *outgoing) storeHead(status int, startLine []byte, given *js.Object) {
	m, d := o.m, draft{text: startLine}
	if given != nil {
		m.EachField(given, func(field, value js.Value) {
			name := m.checkName(field, "Header name")
			o.addHeader(&d, header{lowerCase(name), name, value})
		})
	} else {
		for _, h := range o.headers {
			o.addHeader(&d, h)
		}
	}
	if o.sendDate && !d.date {
		d.text = append(append(append(d.text, "Date: "...), m.Date()...), "\r\n"...)
	}
	// A client may not expect the last chunk of such a response, so nothing can safely follow it.
	if o.chunked && (status == 204 || status == 304) {
		o.chunked, o.keepAlive = false, false
	}
	o.addConnection(&d)
	o.addFraming(&d)
	if d.trailer && !o.chunked {
		panic(m.rt.Error("ERR_HTTP_TRAILER_INVALID", "Trailers are invalid with this transfer encoding"))
	}
	if o.head, o.headSent = append(d.text, "\r\n"...), false; d.expect {
		o.sendText(nil, nil)
	}
}

func (o *outgoing) addHeader(d *draft, h header) {
	o.eachLine(h.key, h.value, func(v js.Value) {
		value := o.m.checkValue(h.name, v) // again, since an array may have changed since it was set
		d.text = appendLine(d.text, h.name, value)
		switch h.key {
		case "connection":
			d.connection, o.removedConnection = true, false
			if hasWord(value.String(), "close") {
				o.last = true
			} else {
				o.keepAlive = true
			}
		case "transfer-encoding":
			d.encoding, o.removedEncoding = true, false
			o.chunked = o.chunked || hasWord(value.String(), "chunked")
		case "content-length":
			d.length, o.removedLength, o.contentLength = true, false, int(value.ToInteger())
		case "content-disposition":
			o.latin1Head = true
		case "date":
			d.date = true
		case "expect":
			d.expect = true
		case "trailer":
			d.trailer = true
		case "keep-alive":
			o.announceKeepAlive = false
		}
	})
}

func (o *outgoing) addConnection(d *draft) {
	switch {
	case o.removedConnection:
		o.last = !o.keepAlive
	case d.connection:
	case !o.keepAlive || !d.length && !o.chunkedByDefault && !net.Flag(o.object, "agent"):
		o.last = true
		fallthrough
	case o.atMaxRequests:
		d.text = append(d.text, "Connection: close\r\n"...)
	default:
		d.text = append(d.text, "Connection: keep-alive\r\n"...)
		if o.keepAliveTimeout > 0 && o.announceKeepAlive {
			d.text = strconv.AppendInt(append(d.text, "Keep-Alive: timeout="...), int64(o.keepAliveTimeout/1000), 10)
			if o.maxRequests > 0 {
				d.text = strconv.AppendInt(append(d.text, ", max="...), int64(o.maxRequests), 10)
			}
			d.text = append(d.text, "\r\n"...)
		}
	}
}

func (o *outgoing) addFraming(d *draft) {
	switch {
	case d.length || d.encoding:
	case !o.hasBody:
		o.chunked = false
	case !o.chunkedByDefault:
		o.last = true
	case o.contentLength >= 0 && !d.trailer && !o.removedLength:
		d.text = append(strconv.AppendInt(append(d.text, "Content-Length: "...), int64(o.contentLength), 10), "\r\n"...)
	case !o.removedEncoding:
		d.text, o.chunked = append(d.text, "Transfer-Encoding: chunked\r\n"...), true
	default:
		o.last = true
	}
}
