package http

// This file sends an outgoing message. Each call of write or end composes its head, framing and body
// in one buffer, and a large body goes beside that, uncopied, in the same system call.

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// maxCopied is the size of the largest body that is copied in behind its head.
const maxCopied = 32 << 10

// A body is one chunk that a script wrote: text in an encoding, or else an array of bytes.
type body struct {
	text     js.String
	encoding bind.Encoding
	array    *js.Object
	size     int
}

// A piece waits for the socket. It is a Buffer, or else bytes that no script has seen.
type piece struct {
	buffer *js.Object
	data   []byte
	done   stream.Done
}

func (m *Module) bufferOf(p piece) *js.Object {
	if p.buffer == nil {
		return m.rt.NewBuffer(p.data)
	}
	return p.buffer
}

func (m *Module) bodyOf(chunk, encoding js.Value) body {
	if text, ok := chunk.(js.String); ok {
		b := body{text: text, encoding: m.rt.CheckEncoding(encoding)}
		if b.encoding < bind.Base64 {
			b.size = b.encoding.ByteLength(text)
			return b
		}
		chunk = m.rt.NewBuffer(b.encoding.Bytes(text)) // only decoding tells the size of malformed text
	}
	if chunk == js.Null {
		panic(m.rt.TypeError("ERR_STREAM_NULL_VALUES", "May not write null values to stream"))
	}
	if !js.IsUint8Array(chunk) {
		panic(m.rt.InvalidArgType("chunk", chunk, "string", "Buffer", "Uint8Array"))
	}
	data, _ := js.Bytes(chunk)
	return body{array: js.AsObject(chunk), size: len(data)}
}

func (b body) appendTo(data []byte) []byte {
	if b.text != nil {
		return b.encoding.Append(data, b.text)
	}
	if b.array == nil {
		return data
	}
	content, _ := js.Bytes(b.array)
	return append(data, content...)
}

func writeArguments(c js.Call) (chunk, encoding, callback js.Value) {
	if js.IsFunction(c.Argument(1)) {
		return c.Argument(0), js.Undefined, c.Argument(1)
	}
	return c.Argument(0), c.Argument(1), c.Argument(2)
}

func (m *Module) doneOf(callback js.Value) stream.Done {
	if !js.IsFunction(callback) {
		return nil
	}
	return func(err js.Value) { m.rt.Call(callback, js.Undefined, js.Or(err, js.Null)) }
}

// refuse reports a write that came too late.
func (o *outgoing) refuse(callback js.Value) {
	m := o.m
	var err js.Value = m.streams.DestroyedError("write")
	if o.finished {
		err = m.rt.Error("ERR_STREAM_WRITE_AFTER_END", "write after end")
	}
	silent := o.destroyed
	m.rt.NextTick(func() {
		if m.streams.DoneOf(callback)(err); !silent && !o.destroyed {
			o.emit("error", err)
		}
	})
}

// admit fixes the head and checks a chunk against it. It reports whether the chunk is to be sent.
func (o *outgoing) admit(b body, last bool) bool {
	if o.head == nil {
		if last {
			o.contentLength = b.size
		}
		o.fixHead()
	}
	if o.bodySize += b.size; o.strictLength && o.contentLength > 0 && o.hasBody && !o.removedLength && !o.chunked &&
		(o.bodySize > o.contentLength || last && o.bodySize != o.contentLength) {
		err := o.m.rt.Error("ERR_HTTP_CONTENT_LENGTH_MISMATCH",
			"Response body's content-length of %d byte(s) does not match the content-length of %d byte(s) set in header", o.bodySize, o.contentLength)
		o.bodySize -= b.size
		panic(err)
	}
	if !o.hasBody && o.rejectBody && (b.text != nil || b.array != nil) {
		panic(o.m.rt.Error("ERR_HTTP_BODY_NOT_ALLOWED", "Adding content for this request method or response status is not allowed."))
	}
	return o.hasBody
}

func (o *outgoing) write(c js.Call) js.Value {
	rt := o.m.rt
	chunk, encoding, callback := writeArguments(c)
	b := o.m.bodyOf(chunk, encoding)
	if o.finished || o.destroyed {
		o.refuse(callback)
		return js.False
	}
	if !o.admit(b, false) {
		if js.IsFunction(callback) {
			rt.NextTickCall(callback)
		}
		return js.True
	}
	// The writes of one tick leave together.
	if socket := o.socket; socket != nil && !net.Flag(socket, "writableCorked") && o.m.invokeIf(socket, "cork") {
		rt.NextTick(func() { rt.Invoke(socket, "uncork") })
	}
	var room bool
	if done := o.m.doneOf(callback); o.corked > 0 && o.chunked && o.headSent && b.size > 0 {
		if o.gathered = b.appendTo(o.gathered); done != nil {
			o.gatheredDone = append(o.gatheredDone, done)
		}
		room = len(o.gathered) < o.highWaterMark
	} else {
		room = o.send(b, false, done)
	}
	o.needsDrain = o.needsDrain || !room
	return js.Bool(room)
}

func (o *outgoing) uncork() {
	if o.corked == 0 {
		return
	}
	if o.corked--; o.corked == 0 {
		o.sendGathered()
	}
	if o.socket != nil {
		o.m.rt.Invoke(o.socket, "uncork")
	}
}

func (o *outgoing) sendGathered() {
	if data, callbacks := o.gathered, o.gatheredDone; data != nil {
		o.gathered, o.gatheredDone = nil, nil
		o.send(body{array: o.m.rt.NewBuffer(data), size: len(data)}, false, func(err js.Value) {
			for _, done := range callbacks {
				done(err)
			}
			o.drained()
		})
	}
}

func (o *outgoing) end(c js.Call) {
	m := o.m
	chunk, encoding, callback := writeArguments(c)
	if js.IsFunction(chunk) {
		chunk, callback = js.Undefined, chunk
	}
	var b body
	switch {
	case o.finished && chunk.ToBoolean():
		if !o.destroyed {
			o.refuse(callback)
		}
		return
	case o.finished && js.IsFunction(callback) && o.flushed():
		m.rt.Call(callback, js.Undefined, m.rt.Error("ERR_STREAM_ALREADY_FINISHED", "Cannot call end after a stream was finished"))
		return
	case chunk.ToBoolean():
		b = m.bodyOf(chunk, encoding)
	}
	if !o.finished && (o.destroyed && b.size > 0 || !o.admit(b, true)) {
		b = body{}
	}
	if js.IsFunction(callback) {
		m.events.Once(o.object, "finish", callback)
	}
	if o.finished {
		return
	}
	o.sendGathered()
	if !o.headSent || b.size > 0 || o.chunked && o.hasBody || o.buffered() > 0 {
		o.send(b, true, o.finish)
	} else {
		m.rt.NextTick(func() { o.finish(nil) })
	}
	o.corked = 0
	if s := stream.Of(js.Or(o.socket, js.Undefined)); s != nil && s.W != nil && s.W.Corked > 0 {
		s.W.Corked = 1
		s.Invoke("uncork")
	}
	if o.finished = true; len(o.waiting) == 0 && o.hasTurn() {
		o.prefinish()
	}
}

func (o *outgoing) prefinish() {
	if o.emit("prefinish"); o.request != nil {
		o.m.channels.clientStart.PublishRecord(requestShape, o.object)
	}
}

// finish runs when the last byte has left, or failed to.
func (o *outgoing) finish(js.Value) {
	if s := net.SocketOf(o.socket); s != nil && s.HadError || s == nil && net.Flag(o.socket, "_hadError") {
		return
	}
	if o.connection != nil {
		o.connection.responseFinished(o)
	}
	if o.emit("finish"); o.request != nil {
		o.request.sent()
	}
}

// compose returns the module's buffer, holding the head if that is still to be sent. As in Node, a head
// that goes with UTF-8 text is in UTF-8 too, unless it names a file.
func (o *outgoing) compose(utf8 bool) []byte {
	data := o.m.scratch[:0]
	o.m.scratch = nil
	if o.headSent || o.head == nil {
		return data
	}
	if o.headSent = true; utf8 && !o.latin1Head && slices.ContainsFunc(o.head, func(c byte) bool { return c >= 0x80 }) {
		return bind.UTF8.Append(data, js.Latin1(string(o.head)))
	}
	return append(data, o.head...)
}

func (o *outgoing) sendText(text []byte, done stream.Done) bool {
	return o.transmitComposed(append(o.compose(false), text...), done)
}

func (o *outgoing) transmitComposed(data []byte, done stream.Done) bool {
	room := o.transmit(data, done)
	o.m.scratch = data
	return room
}

// send sends a chunk with its framing and, if it is the last, the end of the message.
func (o *outgoing) send(b body, last bool, done stream.Done) bool {
	framed := o.chunked && b.size > 0
	data := o.compose(b.text != nil && b.encoding == bind.UTF8 && !framed)
	if framed {
		data = append(strconv.AppendInt(data, int64(b.size), 16), "\r\n"...)
	}
	if b.size <= maxCopied {
		data = b.appendTo(data)
	} else {
		if socket := o.socket; socket != nil && o.m.invokeIf(socket, "cork") {
			defer o.m.rt.Invoke(socket, "uncork")
		}
		if b.array == nil {
			b.array = o.m.rt.NewBuffer(b.appendTo(make([]byte, 0, b.size)))
		}
		if len(data) > 0 {
			o.transmit(data, nil)
		}
		if data = data[:0]; !framed {
			o.m.scratch = data
			return o.transmitBuffer(piece{buffer: b.array, done: done})
		}
		o.transmitBuffer(piece{buffer: b.array})
	}
	if framed {
		data = append(data, "\r\n"...)
	}
	if last && o.chunked && o.hasBody {
		data = append(append(append(data, "0\r\n"...), o.trailer...), "\r\n"...)
	} else if last && b.size > 0 && o.socket != nil && net.SocketOf(o.socket) == nil {
		o.transmit(data, nil) // a stream that stands in for a socket sees the end as an empty write
		data = data[:0]
	}
	return o.transmitComposed(data, done)
}

func (o *outgoing) hasTurn() bool { return o.socket != nil && messageOn(o.socket) == o }

// transmit gives bytes, which it does not keep, to the socket, or has them wait for it.
func (o *outgoing) transmit(data []byte, done stream.Done) bool {
	if len(o.waiting) == 0 && o.hasTurn() && writable(o.socket) {
		return o.m.net.Send(o.socket, data, done)
	}
	return o.transmitBuffer(piece{data: bytes.Clone(data), done: done})
}

func (o *outgoing) transmitBuffer(p piece) bool {
	if o.socket != nil && destroyed(o.socket) {
		return false
	}
	size := len(p.data)
	if p.buffer != nil {
		size = js.TypedArrayLength(p.buffer)
	}
	o.waiting, o.waitingSize = append(o.waiting, p), o.waitingSize+size
	if o.connection != nil {
		o.connection.waitingSize += size
	}
	if o.hasTurn() && writable(o.socket) {
		return o.sendWaiting()
	}
	return o.waitingSize < o.highWaterMark
}

func (o *outgoing) sendWaiting() (room bool) {
	m, socket, waiting := o.m, o.socket, o.waiting
	if o.connection != nil {
		o.connection.waitingSize -= o.waitingSize
		defer o.connection.resumeIfDrained()
	}
	o.waiting, o.waitingSize = nil, 0
	if len(waiting) > 1 && m.invokeIf(socket, "cork") {
		defer m.rt.Invoke(socket, "uncork")
	}
	for _, p := range waiting {
		if len(waiting) == 1 && p.buffer == nil {
			return m.net.Send(socket, p.data, p.done)
		}
		room = m.net.SendBuffer(socket, m.bufferOf(p), p.done)
	}
	return room
}

// flush sends what has waited for the message's turn on its socket.
func (o *outgoing) flush() {
	if o.socket == nil || !writable(o.socket) {
		return
	}
	room := len(o.waiting) > 0 && o.sendWaiting()
	if o.finished {
		o.prefinish()
	} else if room {
		o.drained()
	}
}

func (o *outgoing) drained() {
	if o.needsDrain && !o.finished {
		o.needsDrain = false
		o.emit("drain")
	}
}
