package http

// This file turns a socket's bytes into incoming messages, for servers and clients alike.

import (
	"bytes"
	"math"

	"github.com/gonode/gonode/modules/http/http1"
	"github.com/gonode/gonode/modules/stream"
	js "github.com/gonode/gonode/runtime/engine"
)

// A side is the server's or the client's end of a connection.
type side interface {
	// newMessage returns an empty message, and headDone gets it once its head is filled in.
	newMessage() *incoming
	headDone(*incoming)
	// messageDone follows the last of the body.
	messageDone(*incoming)
	// upgraded is given the bytes that follow the message after which another protocol begins.
	upgraded(message *incoming, rest []byte)
	parseFailed(err *js.Object)
}

type reader struct {
	m      *Module
	side   side
	socket *js.Object
	parser http1.Parser
	// message is the latest whose head has been read.
	message *incoming
	// backlog holds what a listener made arrive while earlier bytes were being parsed.
	backlog []byte
	// began is when the first byte of the unfinished message came, or -1.
	began     int64
	maxFields int
	// held stops the reading of bodies while too many responses wait to be sent.
	held, busy, stopped, inBody, joinDuplicates bool
}

// justBegun stands for the time while a read is being parsed. Most messages end in the read that they begin in.
const justBegun = math.MaxInt64

// defaultMaxFields is how many headers of a message are kept.
const defaultMaxFields = 1000

// start prepares for a connection. owner, a server or a request, has the options.
func (r *reader) start(m *Module, s side, socket, owner *js.Object, kind http1.Kind) {
	r.m, r.side, r.socket, r.message, r.backlog = m, s, socket, nil, nil
	r.stopped, r.inBody, r.maxFields = false, false, defaultMaxFields
	size, lenient := int(number(owner, "maxHeaderSize")), js.Get(owner, "insecureHTTPParser")
	if size == 0 {
		size = m.maxHeaderSize
	}
	if lenient == js.Undefined && m.rt.Flags.Has("insecure-http-parser") {
		if lenient = js.True; !m.warnedInsecure {
			m.warnedInsecure = true
			m.rt.Warn("Using insecure HTTP parsing", "", "")
		}
	}
	if count := js.Get(owner, "maxHeadersCount"); js.IsNumber(count) {
		r.maxFields = int(count.ToInteger())
	}
	r.joinDuplicates = js.Get(owner, "joinDuplicateHeaders").ToBoolean()
	r.parser.Reset(kind, size, lenient.ToBoolean())
}

// feed parses what has arrived. A listener that throws loses none of what follows.
func (r *reader) feed(data []byte) {
	if r.busy {
		r.backlog = append(r.backlog, data...)
		return
	}
	r.busy = true
	for more := true; more; more = data != nil {
		used := 0
		for waiting := false; !waiting; {
			waiting = r.m.rt.Guard(func() { r.parse(data, &used) }) || r.parser.Err != nil
		}
		data, r.backlog = r.backlog, nil
	}
	if r.busy = false; r.began == justBegun {
		r.began = r.m.rt.Loop.Now()
	}
}

func (r *reader) parse(data []byte, used *int) {
	for !r.stopped {
		event, n := r.parser.Next(data[*used:])
		switch *used += n; event {
		case http1.NeedMore:
			return
		case http1.Begin:
			r.began = justBegun
		case http1.HeadDone:
			r.readHead()
		case http1.Body:
			if in := r.message; in != nil && !in.dumped && !in.push(r.m.rt.NewBuffer(bytes.Clone(r.parser.Chunk))) {
				r.m.rt.Invoke(r.socket, "pause")
			}
		case http1.End:
			r.endMessage(data[*used:])
		case http1.Failed:
			r.side.parseFailed(r.failure(data, *used))
			return
		}
	}
}

func (r *reader) readHead() {
	p := &r.parser
	r.message, r.inBody = nil, true
	in := r.side.newMessage()
	in.reader, in.major, in.minor, in.upgrade, in.joinDuplicates = r, p.Major, p.Minor, js.Bool(p.Upgrade), r.joinDuplicates
	in.head.take(p, r.maxFields)
	line := js.Latin1(p.Line.In(in.head.text))
	if p.Method != "" {
		js.Set(in.Object, "url", line)
		js.Set(in.Object, "method", r.m.words.Of(p.Method))
	} else {
		js.Set(in.Object, "statusCode", js.Int(p.Status))
		js.Set(in.Object, "statusMessage", line)
	}
	r.message = in
	r.side.headDone(in)
	if in.upgrade == js.True {
		p.SkipBody()
	}
}

func (r *reader) endMessage(rest []byte) {
	in := r.message
	r.began, r.inBody = -1, false
	if in == nil {
		return
	}
	if in.complete = true; len(r.parser.Fields) > 0 {
		in.trailer = &section{}
		in.trailer.take(&r.parser, r.maxFields)
	}
	if !in.R.Ended {
		in.push(js.Null)
	}
	if r.resume(); in.upgrade == js.True {
		r.stopped = true
		r.side.upgraded(in, append(bytes.Clone(rest), r.backlog...))
	} else {
		r.side.messageDone(in)
	}
}

// finish is told that no more will arrive, and reports whether that cut a message short.
func (r *reader) finish() bool {
	if r.stopped {
		return false
	}
	event := r.parser.Finish()
	if event == http1.End {
		r.endMessage(nil)
	}
	return event == http1.Failed
}

func (r *reader) resume() {
	if s := stream.Of(r.socket); !r.held && (s == nil || s.R == nil || s.R.Flow != stream.Flowing) && js.Get(r.socket, "readable").ToBoolean() {
		r.m.rt.Invoke(r.socket, "resume")
	}
}

func (r *reader) failure(packet []byte, at int) *js.Object {
	rt, cause := r.m.rt, r.parser.Err
	err := rt.NewError("Error", cause.Error())
	if packet == nil {
		js.Set(err, "message", js.Str("Parse Error"))
	}
	js.Put(err, "bytesParsed", js.Int(at))
	js.Put(err, "code", js.Str(string(cause.Code)))
	js.Put(err, "reason", js.Str(cause.Reason))
	if packet != nil {
		js.Put(err, "rawPacket", rt.NewBuffer(bytes.Clone(packet)))
	}
	return err
}

// handOver leaves an upgraded socket as if nothing had read from it yet.
func (r *reader) handOver() { js.Set(r.socket, "readableFlowing", js.Null) }
