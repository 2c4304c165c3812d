package http

// This file is what requests and responses that we send have in common, as scripts see it.

import (
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/perf"
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// An outgoing is the state of an OutgoingMessage.
type outgoing struct {
	object *js.Object
	m      *Module
	socket *js.Object
	// A response has the first two, if a server made it, and a request has the last.
	connection *connection
	answers    *incoming
	request    *request
	span       *perf.Span

	headers headerList
	unique  []string // the names whose values are joined, not repeated
	// head is the start line and headers, once they are fixed.
	head, trailer []byte
	// waiting is what was written before the message had its turn on a socket.
	waiting []piece
	// gathered is the chunk that grows while the message is corked.
	gathered     []byte
	gatheredDone []stream.Done

	errored                                           js.Value
	waitingSize, corked, highWaterMark, bodySize      int
	contentLength, keepAliveTimeout, maxRequests      int // contentLength is -1 until it is known
	headSent, finished, destroyed, closed, needsDrain bool
	hasBody, chunked, chunkedByDefault, sendDate      bool
	keepAlive, announceKeepAlive, last, atMaxRequests bool
	removedConnection, removedLength, removedEncoding bool
	expectsContinue, sentContinue                     bool
	strictLength, rejectBody, latin1Head              bool
}

func (m *Module) initOutgoing(this, options *js.Object) *outgoing {
	m.events.Init(this)
	o := new(outgoing)
	o.init(m, js.Attach(this, o))
	o.rejectBody = net.Flag(options, "rejectNonStandardBodyWrites")
	if mark := js.Get(options, "highWaterMark"); js.IsNumber(mark) {
		o.highWaterMark = int(mark.ToInteger())
	}
	return o
}

// sending is an OutgoingMessage in one allocation.
type sending struct {
	object js.Cell[[6]js.Value]
	events js.Cell[[0]js.Value]
	peg    js.Peg
	outgoing
}

// buildOutgoing is initOutgoing for a new object. The values are those after an emitter's in the shape.
func (m *Module) buildOutgoing(class *bind.Class, shape js.Shape, values ...js.Value) *outgoing {
	all, r := new(sending), m.rt.JS()
	emitter := append(make([]js.Value, 0, 6), all.events.Build(r, nil, js.Shape{}), js.Int(0), js.Undefined)
	o := &all.outgoing
	o.init(m, all.peg.Attach(all.object.Build(r, class.Prototype, shape, append(emitter, values...)...), o))
	m.events.InitBuilt(o.object)
	return o
}

func (o *outgoing) init(m *Module, this *js.Object) {
	o.object, o.m, o.contentLength, o.highWaterMark = this, m, -1, m.streams.DefaultHighWaterMark(false)
	o.hasBody, o.chunkedByDefault, o.keepAlive, o.announceKeepAlive = true, true, true, true
}

func (o *outgoing) emit(event string, args ...js.Value) bool {
	return o.m.events.Emit(o.object, event, args...)
}

func (o *outgoing) setSocket(socket *js.Object) {
	for range o.corked {
		if socket != nil {
			o.m.rt.Invoke(socket, "cork")
		}
		if o.socket != nil {
			o.m.rt.Invoke(o.socket, "uncork")
		}
	}
	o.socket = socket
}

// withSocket runs f now, or once the message has a socket.
func (o *outgoing) withSocket(f func(socket *js.Object)) {
	if o.socket != nil {
		f(o.socket)
		return
	}
	o.m.events.Once(o.object, "socket", o.m.events.Listener(func(c js.Call) { f(c.Argument(0).ToObject(o.m.rt.VM)) }))
}

func (o *outgoing) socketLength() int {
	if s := net.SocketOf(o.socket); s != nil {
		return s.W.Length
	}
	return int(number(o.socket, "writableLength"))
}

func (o *outgoing) buffered() int { return o.waitingSize + len(o.gathered) + o.socketLength() }

func (o *outgoing) flushed() bool { return o.finished && o.buffered() == 0 }

func (o *outgoing) emitClose() {
	if !o.closed {
		o.destroyed, o.closed = true, true
		o.emit("close")
	}
}

func (o *outgoing) destroy(err js.Value) {
	if !o.destroyed {
		o.destroyed, o.errored = true, err
		o.withSocket(func(socket *js.Object) { o.m.rt.Invoke(socket, "destroy", err) })
	}
}

func (m *Module) defineOutgoing() {
	rt := m.rt
	m.Outgoing = rt.NewClass(bind.ClassSpec{
		Name: "OutgoingMessage", Length: 1, Style: bind.FunctionStyle, Mixin: true, Extends: m.streams.Stream.Constructor,
		Init: func(this *js.Object, c js.Call) { m.initOutgoing(this, js.AsObject(c.Argument(0))) },
	})
	methods := m.outgoingMethods(m.Outgoing)
	m.defineHeaderMethods(methods)
	methods.Void("cork", 0, func(o *outgoing, _ js.Call) {
		if o.corked++; o.socket != nil {
			rt.Invoke(o.socket, "cork")
		}
	})
	methods.Void("uncork", 0, func(o *outgoing, _ js.Call) { o.uncork() })
	methods.Chain("setTimeout", 2, func(o *outgoing, c js.Call) {
		milliseconds := c.Argument(0)
		if c.Argument(1).ToBoolean() {
			m.events.On(o.object, "timeout", c.Argument(1))
		}
		o.withSocket(func(socket *js.Object) { rt.Invoke(socket, "setTimeout", milliseconds) })
	})
	methods.Chain("destroy", 1, func(o *outgoing, c js.Call) { o.destroy(c.Argument(0)) })
	methods.Void("_implicitHeader", 0, func(*outgoing, js.Call) { panic(m.streams.NotImplemented("_implicitHeader()")) })
	methods.Method("write", 3, (*outgoing).write)
	methods.Chain("end", 3, (*outgoing).end)
	methods.Void("flushHeaders", 0, func(o *outgoing, _ js.Call) {
		o.fixHead()
		o.sendText(nil, nil)
	})
	raw := func(c js.Call) ([]byte, stream.Done) {
		chunk, encoding, callback := writeArguments(c)
		return m.bodyOf(chunk, encoding).appendTo(nil), m.doneOf(callback)
	}
	methods.Method("_send", 4, func(o *outgoing, c js.Call) js.Value { return js.Bool(o.sendText(raw(c))) })
	methods.Method("_writeRaw", 4, func(o *outgoing, c js.Call) js.Value { return js.Bool(o.transmit(raw(c))) })
	methods.Void("_flush", 0, func(o *outgoing, _ js.Call) { o.flush() })
	methods.Void("_storeHeader", 2, func(o *outgoing, c js.Call) {
		o.storeHead(int(number(o.object, "statusCode")), bind.Latin1.Bytes(js.ToJSString(c.Argument(0))), js.AsObject(c.Argument(1)))
	})
	methods.Void("pipe", 0, func(o *outgoing, _ js.Call) {
		o.emit("error", rt.Error("ERR_STREAM_CANNOT_PIPE", "Cannot pipe, not readable"))
	})
	methods.SymbolMethod(rt.SymbolFor("nodejs.rejection"), 2, func(o *outgoing, c js.Call) js.Value {
		return rt.Invoke(o.object, "destroy", c.Argument(0))
	})
	m.defineOutgoingFields(bind.FieldsOf[outgoing](m.Outgoing.Props))
}

// outgoingMethods gives state to any object that has none, as test doubles that inherit from these
// classes without calling their constructors need.
func (m *Module) outgoingMethods(class *bind.Class) bind.Methods[*outgoing] {
	return bind.Methods[*outgoing]{Props: class.Props, Find: func(this js.Value) *outgoing {
		if o := bind.Find[outgoing](this); o != nil {
			return o
		}
		o := m.initOutgoing(this.ToObject(m.rt.VM), nil)
		o.setHead(js.Get(o.object, "_header"))
		return o
	}}
}

func (o *outgoing) setHead(v js.Value) {
	if o.head = nil; v.ToBoolean() {
		o.head = bind.Latin1.Bytes(js.ToJSString(v))
	}
}

func (m *Module) defineOutgoingFields(fields bind.Fields[outgoing]) {
	m.Outgoing.With(js.Hidden).Value("writable", js.True)
	m.Outgoing.With(js.Hidden).Value("writableObjectMode", js.False)
	for name, at := range map[string]func(*outgoing) *bool{
		"destroyed":                      func(o *outgoing) *bool { return &o.destroyed },
		"closed":                         func(o *outgoing) *bool { return &o.closed },
		"_closed":                        func(o *outgoing) *bool { return &o.closed },
		"finished":                       func(o *outgoing) *bool { return &o.finished },
		"writableEnded":                  func(o *outgoing) *bool { return &o.finished },
		"sendDate":                       func(o *outgoing) *bool { return &o.sendDate },
		"shouldKeepAlive":                func(o *outgoing) *bool { return &o.keepAlive },
		"chunkedEncoding":                func(o *outgoing) *bool { return &o.chunked },
		"useChunkedEncodingByDefault":    func(o *outgoing) *bool { return &o.chunkedByDefault },
		"strictContentLength":            func(o *outgoing) *bool { return &o.strictLength },
		"maxRequestsOnConnectionReached": func(o *outgoing) *bool { return &o.atMaxRequests },
		"_last":                          func(o *outgoing) *bool { return &o.last },
		"_hasBody":                       func(o *outgoing) *bool { return &o.hasBody },
		"_headerSent":                    func(o *outgoing) *bool { return &o.headSent },
		"_defaultKeepAlive":              func(o *outgoing) *bool { return &o.announceKeepAlive },
		"_removedConnection":             func(o *outgoing) *bool { return &o.removedConnection },
		"_removedContLen":                func(o *outgoing) *bool { return &o.removedLength },
		"_sent100":                       func(o *outgoing) *bool { return &o.sentContinue },
		"_expect_continue":               func(o *outgoing) *bool { return &o.expectsContinue },
	} {
		fields.Bool(name, at)
	}
	fields.Int("_keepAliveTimeout", func(o *outgoing) *int { return &o.keepAliveTimeout })
	fields.Int("outputSize", func(o *outgoing) *int { return &o.waitingSize })
	fields.Int("writableCorked", func(o *outgoing) *int { return &o.corked })
	fields.Value("errored", js.Null, func(o *outgoing) *js.Value { return &o.errored })
	for _, name := range [...]string{"socket", "connection"} {
		fields.Computed(name, func(o *outgoing) js.Value { return js.Or(o.socket, js.Null) }, func(o *outgoing, v js.Value) { o.setSocket(js.AsObject(v)) })
	}
	fields.Computed("_header", func(o *outgoing) js.Value {
		if o.head == nil {
			return js.Null
		}
		return js.Latin1(string(o.head))
	}, (*outgoing).setHead)
	fields.Computed("_trailer", func(o *outgoing) js.Value { return js.Latin1(string(o.trailer)) }, nil)
	fields.Computed("_contentLength", func(o *outgoing) js.Value {
		if o.contentLength < 0 {
			return js.Null
		}
		return js.Int(o.contentLength)
	}, nil)
	fields.Computed("outputData", func(o *outgoing) js.Value {
		list := m.rt.NewArray()
		for _, p := range o.waiting {
			js.Push(list, m.rt.Record(js.NewShape("data"), m.bufferOf(p)))
		}
		return list
	}, nil)
	fields.Computed("headersSent", func(o *outgoing) js.Value { return js.Bool(o.head != nil) }, nil)
	fields.Computed("writableFinished", func(o *outgoing) js.Value { return js.Bool(o.flushed()) }, nil)
	fields.Computed("writableLength", func(o *outgoing) js.Value { return js.Int(o.buffered()) }, nil)
	fields.Computed("writableNeedDrain", func(o *outgoing) js.Value { return js.Bool(o.needsDrain && !o.destroyed && !o.finished) }, nil)
	fields.Computed("writableHighWaterMark", func(o *outgoing) js.Value {
		return js.Or(js.Get(o.socket, "writableHighWaterMark"), js.Int(o.highWaterMark))
	}, nil)
}
