package http

import (
	"iter"
	"strconv"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/http/http1"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// An incoming is the state of an IncomingMessage.
type incoming struct {
	*stream.Stream
	m       *Module
	socket  js.Value
	reader  *reader
	head    section
	trailer *section
	signal  *events.Signal
	upgrade js.Value

	major, minor                                         uint8
	complete, aborted, consuming, dumped, joinDuplicates bool
}

func (m *Module) initIncoming(this *js.Object, socket js.Value) *incoming {
	in := &incoming{Stream: m.streams.InitReadable(this, nil)}
	js.Attach(this, in)
	in.init(m, socket)
	return in
}

func (in *incoming) init(m *Module, socket js.Value) {
	in.m, in.socket = m, socket
	if s := net.SocketOf(socket); s != nil {
		in.R.HighWaterMark = s.R.HighWaterMark
	} else if mark := js.Get(js.AsObject(socket), "readableHighWaterMark"); js.IsNumber(mark) {
		in.R.HighWaterMark = int(mark.ToInteger())
	}
	in.R.ReadingMore = true // nothing is read ahead until a script shows interest
}

// The shapes of messages that are made in Go. Each begins as an emitter.
var (
	emitterShape          = js.NewShape("_events", "_eventsCount", "_maxListeners")
	receivedRequestShape  = js.NewShape("_events", "_eventsCount", "_maxListeners", "_readableState", "url", "method")
	receivedResponseShape = js.NewShape("_events", "_eventsCount", "_maxListeners", "_readableState", "statusCode", "statusMessage", "req")
	responseShape         = js.NewShape("_events", "_eventsCount", "_maxListeners", "req", "statusCode", "statusMessage")
)

// received is an IncomingMessage in one allocation.
type received struct {
	object js.Cell[[7]js.Value]
	events js.Cell[[0]js.Value]
	frame  stream.Frame
	peg    js.Peg
	incoming
	fields [4]http1.Field
}

// newIncoming returns a message of the given class, or an IncomingMessage of the shape if that is nil.
func (m *Module) newIncoming(class js.Value, shape js.Shape, socket *js.Object) *incoming {
	if class == nil {
		all, r := new(received), m.rt.JS()
		in := &all.incoming
		in.Stream = m.streams.BuildReadable(&all.frame, func(state *js.Object) *js.Object {
			return all.object.Build(r, m.Incoming.Prototype, shape, all.events.Build(r, nil, js.Shape{}), js.Int(0), js.Undefined, state, js.Null, js.Null, js.Undefined)
		})
		all.peg.Attach(in.Object, in)
		in.head.fields = all.fields[:0]
		in.init(m, socket)
		return in
	}
	created := m.rt.Construct(class, socket)
	if in := js.State[*incoming](created); in != nil {
		return in
	}
	return m.initIncoming(created, socket)
}

func (in *incoming) push(chunk js.Value) bool { return in.R.InvokePush(chunk) }

func (in *incoming) read() {
	if !in.consuming {
		in.consuming, in.R.ReadingMore = true, false
	}
	if socket := js.AsObject(in.socket); in.reader != nil && socket != nil {
		in.reader.resume()
	} else if net.Flag(socket, "readable") {
		in.m.rt.Invoke(socket, "resume")
	}
}

// dump throws away what is left of the body.
func (in *incoming) dump() {
	if in.dumped {
		return
	}
	if in.dumped = true; events.ListenerCount(in.Object, "data") > 0 {
		in.Invoke("removeAllListeners", js.Str("data"))
	}
	in.Invoke("resume")
}

// unheeded reports whether a message is complete and empty, and no script could see it end.
func (in *incoming) unheeded() bool {
	return in.complete && in.R.Length == 0 && !in.Destroyed && in.Object.Prototype() == in.m.Incoming.Prototype &&
		js.Get(in.Object, "_eventsCount").ToInteger() == 0 && js.Get(in.Object, "emit") == in.m.events.EmitMethod()
}

// closeUnread ends a message that has no body, with no events.
func (in *incoming) closeUnread() {
	in.dumped, in.R.Ended, in.R.EndEmitted = true, true, true
	in.Destroyed, in.Closed, in.CloseEmitted = true, true, true
}

func (in *incoming) destroy(err js.Value, done stream.Done) {
	m, socket := in.m, js.AsObject(in.socket)
	if !in.R.EndEmitted || !in.complete {
		in.aborted = true
		in.Emit("aborted")
	}
	report := func(err js.Value) {
		m.rt.NextTick(func() {
			if events.ListenerCount(in.Object, "error") == 0 {
				err = nil
			}
			done(err)
		})
	}
	if socket == nil || !in.aborted || destroyed(socket) {
		report(err)
		return
	}
	m.rt.Invoke(socket, "destroy", js.Or(err, js.Null))
	var stop func()
	stop = m.streams.Finished(socket, stream.Watch{}, func(failure js.Value) {
		if stop(); net.Is(js.Get(js.AsObject(failure), "code"), "ERR_STREAM_PREMATURE_CLOSE") {
			failure = nil
		}
		report(js.Or(failure, err))
	})
}

// abortSignal is message.signal, which is aborted when the message closes.
func (in *incoming) abortSignal() js.Value {
	if in.signal == nil {
		in.signal = events.WebOf(in.m.rt).NewSignal()
		if abort := func(js.Call) { in.signal.Abort(js.Undefined) }; in.Destroyed {
			abort(js.Call{})
		} else {
			in.m.events.Once(in.Object, "close", in.m.events.Listener(abort))
		}
	}
	return in.signal.Object
}

func (in *incoming) trailers() *section {
	if in.trailer == nil {
		in.trailer = &section{}
	}
	return in.trailer
}

// header returns a header as the headers object has it, without making that if it can.
func (in *incoming) header(name string) (string, bool) {
	if in.head.merged != nil {
		v := js.Get(js.AsObject(in.head.merged), name)
		return v.String(), v != js.Undefined
	}
	return in.head.find(name)
}

// Fields goes through the headers of an IncomingMessage as they came, with one byte for each character.
func Fields(message *js.Object) iter.Seq2[string, string] {
	head := &js.State[*incoming](message).head
	return func(yield func(name, value string) bool) {
		for _, f := range head.fields {
			if !yield(f.Name.In(head.text), f.Value.In(head.text)) {
				return
			}
		}
	}
}

func (m *Module) defineIncoming() {
	rt := m.rt
	m.Incoming = rt.NewClass(bind.ClassSpec{
		Name: "IncomingMessage", Length: 1, Style: bind.FunctionStyle, Mixin: true, Extends: m.streams.Readable.Constructor,
		Init: func(this *js.Object, c js.Call) { m.initIncoming(this, c.Argument(0)) },
	})
	methods := bind.FoundMethods[incoming](m.Incoming.Props, "IncomingMessage")
	methods.Chain("setTimeout", 2, func(in *incoming, c js.Call) {
		if c.Argument(1).ToBoolean() {
			m.events.On(in.Object, "timeout", c.Argument(1))
		}
		rt.Invoke(in.socket.ToObject(rt.VM), "setTimeout", c.Argument(0))
	})
	m.streams.Implement(m.Incoming.Props, stream.Hooks{
		Read:    func(s *stream.Stream, _ int) { methods.Find(s.Object).read() },
		Destroy: func(s *stream.Stream, err js.Value, done stream.Done) { methods.Find(s.Object).destroy(err, done) },
	})
	methods.Void("_dump", 0, func(in *incoming, _ js.Call) { in.dump() })
	methods.Void("_addHeaderLine", 3, func(in *incoming, c js.Call) {
		m.addField(c.Argument(2).ToObject(rt.VM), c.Argument(0).String(), c.Argument(1), in.joinDuplicates)
	})

	defaults := m.Incoming.With(js.Hidden)
	defaults.Value("url", js.Str(""))
	for _, name := range [...]string{"method", "statusCode", "statusMessage"} {
		defaults.Value(name, js.Null)
	}
	fields := bind.FieldsOf[incoming](m.Incoming.Props)
	for _, name := range [...]string{"socket", "connection", "client"} {
		fields.Value(name, js.Undefined, func(in *incoming) *js.Value { return &in.socket })
	}
	fields.Value("upgrade", js.Null, func(in *incoming) *js.Value { return &in.upgrade })
	fields.Bool("complete", func(in *incoming) *bool { return &in.complete })
	fields.Bool("aborted", func(in *incoming) *bool { return &in.aborted })
	fields.Bool("_consuming", func(in *incoming) *bool { return &in.consuming })
	fields.Bool("_dumped", func(in *incoming) *bool { return &in.dumped })
	fields.Bool("joinDuplicateHeaders", func(in *incoming) *bool { return &in.joinDuplicates })
	fields.Computed("signal", (*incoming).abortSignal, nil)
	version := func(name string, get func(*incoming) js.Value) {
		fields.Computed("httpVersion"+name, func(in *incoming) js.Value {
			if in.reader == nil {
				return js.Null
			}
			return get(in)
		}, nil)
	}
	version("", func(in *incoming) js.Value {
		return js.Str(strconv.Itoa(int(in.major)) + "." + strconv.Itoa(int(in.minor)))
	})
	version("Major", func(in *incoming) js.Value { return js.Int(in.major) })
	version("Minor", func(in *incoming) js.Value { return js.Int(in.minor) })
	sections := func(name, rawName string, of func(*incoming) *section) {
		fields.Computed(name, func(in *incoming) js.Value { return of(in).merge(m, in.joinDuplicates) }, func(in *incoming, v js.Value) { of(in).merged = v })
		fields.Computed(name+"Distinct", func(in *incoming) js.Value { return of(in).separate(m) }, func(in *incoming, v js.Value) { of(in).separated = v })
		fields.Computed(rawName, func(in *incoming) js.Value { return of(in).list(m) }, func(in *incoming, v js.Value) { of(in).raw = v })
	}
	sections("headers", "rawHeaders", func(in *incoming) *section { return &in.head })
	sections("trailers", "rawTrailers", (*incoming).trailers)
}
