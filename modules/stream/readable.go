package stream

// A readable side is a queue between _read, which pushes, and a consumer, which reads or listens
// for "data". It asks for more whenever it holds less than its high-water mark.

import (
	"math/bits"

	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Flow is the value of readableFlowing.
type Flow uint8

// A stream is Idle until something consumes it, and then Flowing or Paused.
const (
	Idle Flow = iota
	Flowing
	Paused
)

// Any is the size that asks Read for whatever is buffered.
const Any = -1

const maxHighWaterMark = 1 << 30

// Readable is the readable side of a stream, which scripts see as _readableState.
type Readable struct {
	side
	Flow Flow
	// Ended says that null was pushed, and EndEmitted that the consumer has had everything.
	Ended, EndEmitted bool
	// Reading says that _read was called and has not pushed yet.
	Reading bool
	// ReadingMore says that a tick will fill the buffer. Setting it holds such ticks off.
	ReadingMore bool
	// NeedReadable says that the consumer found too little, and waits for "readable".
	NeedReadable bool
	DataEmitted  bool
	// BeforeEnd, if set, is like a first listener of "end" that scripts cannot remove.
	BeforeEnd func()

	readableEmitted, resumeScheduled bool
	hearsReadable, hearsData         bool
	// asked is what the script last asked for, with resume or pause.
	asked Flow

	chunks   chunkQueue
	decoder  *bind.Decoder
	encoding js.Value
	pipes    []*js.Object
	// awaitDrain lists the destinations that are full.
	awaitDrain []*js.Object
}

// Push is readable.push(chunk). js.Null ends the stream. It reports whether there is room for more.
func (r *Readable) Push(chunk js.Value) bool { return r.push(chunk, js.Undefined) }

// InvokePush is Push by way of a script's override, if there is one.
func (r *Readable) InvokePush(chunk js.Value) bool {
	if js.Get(r.Object, "push") == r.m.plain.push {
		return r.push(chunk, js.Undefined)
	}
	return r.Invoke("push", chunk).ToBoolean()
}

// PushBytes pushes a Buffer over data, which it keeps.
func (r *Readable) PushBytes(data []byte) bool { return r.Push(r.rt.NewBuffer(data)) }

func (r *Readable) wantsMore() bool { return !r.Ended && r.hasRoom() }

func (r *Readable) broken() bool { return r.Destroyed || r.Errored != nil }

func (r *Readable) push(chunk, encoding js.Value) bool {
	if chunk == js.Null {
		r.pushEnd()
		return false
	}
	decode := r.decoder != nil && !encoding.ToBoolean()
	if !r.ObjectMode {
		if chunk = r.normalize(chunk, encoding); chunk == nil {
			return false
		}
		decode = r.decoder != nil && !js.IsString(chunk)
	}
	empty := r.size(chunk) == 0
	if !empty && r.Ended {
		r.Fail(r.rt.Error("ERR_STREAM_PUSH_AFTER_EOF", "stream.push() after EOF"))
	}
	if !empty && (r.Ended || r.broken()) {
		return false
	}
	r.Reading = false
	if decode && !empty {
		chunk = r.decode(chunk)
		empty = r.size(chunk) == 0
	}
	if !empty {
		r.offer(chunk, false)
	}
	r.scheduleFill()
	return r.wantsMore()
}

// normalize returns a Buffer, a string in the stream's own encoding, or undefined. For anything
// else it fails the stream, and returns nil.
func (r *Readable) normalize(chunk, encoding js.Value) js.Value {
	if text, ok := chunk.(js.String); ok {
		if !encoding.ToBoolean() {
			encoding = r.defaultEncoding
		}
		if r.encoding != nil && encoding.SameAs(r.encoding) {
			return chunk
		}
		return r.rt.NewBuffer(r.rt.CheckEncoding(encoding).Bytes(text))
	}
	if chunk == js.Undefined {
		return chunk
	}
	if buffer := r.m.asBuffer(chunk); buffer != nil {
		return buffer
	}
	r.Fail(r.m.invalidChunk(chunk))
	return nil
}

func (r *Readable) unshift(chunk, encoding js.Value) bool {
	if chunk == js.Null {
		r.pushEnd()
		return false
	}
	if !r.ObjectMode {
		if chunk = r.normalize(chunk, encoding); chunk == nil {
			return false
		}
		if data, ok := js.Bytes(chunk); ok && r.encoding != nil {
			chunk = r.rt.CheckEncoding(r.encoding).Text(data)
		}
	}
	switch {
	case r.size(chunk) == 0:
	case r.EndEmitted:
		r.Fail(r.rt.Error("ERR_STREAM_UNSHIFT_AFTER_END_EVENT", "stream.unshift() after end event"))
	case r.broken():
		return false
	default:
		r.offer(chunk, true)
		r.scheduleFill()
	}
	return r.wantsMore()
}

// offer hands a chunk straight to a consumer that is waiting for it, and otherwise queues it.
func (r *Readable) offer(chunk js.Value, first bool) {
	if r.Flow == Flowing && r.hearsData && !r.sync && r.Length == 0 {
		r.awaitDrain, r.DataEmitted = nil, true
		r.Emit("data", chunk)
		return
	}
	r.Length += r.size(chunk)
	r.chunks.add(chunk, first)
	if r.NeedReadable {
		r.scheduleReadable()
	}
}

func (r *Readable) pushEnd() {
	if r.Reading = false; r.Ended {
		return
	}
	if r.decoder != nil {
		if rest := r.decoder.End(); rest.Length() > 0 {
			r.Length += r.size(rest)
			r.chunks.add(rest, false)
		}
	}
	if r.Ended = true; r.sync {
		r.scheduleReadable()
		return
	}
	r.NeedReadable, r.readableEmitted = false, true
	r.emitReadable()
}

func (r *Readable) scheduleReadable() {
	if r.NeedReadable = false; !r.readableEmitted {
		r.readableEmitted = true
		r.rt.NextTick(r.emitReadable)
	}
}

func (r *Readable) emitReadable() {
	if !r.broken() && (r.Length > 0 || r.Ended) {
		r.Emit("readable")
		r.readableEmitted = false
	}
	if r.Flow != Flowing && !r.Ended && r.Length <= r.HighWaterMark {
		r.NeedReadable = true
	}
	r.drain()
}

func (r *Readable) drain() {
	for r.Flow == Flowing {
		if r.invokeRead(Any) == js.Null {
			return
		}
	}
}

func (r *Readable) prime() { r.invokeRead(0) }

func (r *Readable) invokeRead(size int) js.Value {
	switch {
	case js.Get(r.Object, "read") == r.m.plain.read:
		return r.Read(size)
	case size == Any:
		return r.Invoke("read")
	}
	return r.Invoke("read", js.Int(size))
}

func (r *Readable) scheduleFill() {
	if !r.constructed || r.Reading || r.ReadingMore {
		return
	}
	if r.Length == 0 && !r.Ended && !r.sync && !r.broken() {
		if hooks := js.State[*Hooks](js.Get(r.Object, "_read")); hooks != nil && hooks.Running != nil && hooks.Running(r.Stream) {
			r.Reading, r.NeedReadable = true, true // which is all that the tick would do
			return
		}
	}
	r.ReadingMore = true
	r.rt.NextTick(r.fill)
}

// fill reads ahead up to the high-water mark, for as long as _read answers at once.
func (r *Readable) fill() {
	for before := -1; before != r.Length && !r.Reading && !r.Ended && (r.Length < r.HighWaterMark || r.Flow == Flowing && r.Length == 0); {
		before = r.Length
		r.prime()
	}
	r.ReadingMore = false
}

// available returns how much a read of size would take now.
func (r *Readable) available(size int) int {
	switch {
	case size == 0 || r.Ended && r.Length == 0:
		return 0
	case r.ObjectMode:
		return 1
	case size == Any && r.Flow == Flowing && !r.chunks.empty():
		return r.size(r.chunks.first())
	case size == Any, size > r.Length && r.Ended:
		return r.Length
	case size > r.Length:
		return 0
	}
	return size
}

// Read is readable.read(size). It returns js.Null if there is too little.
func (r *Readable) Read(size int) js.Value {
	if size > r.HighWaterMark {
		if size > maxHighWaterMark {
			panic(r.rt.OutOfRange("size", "<= 1GiB", js.Int(size)))
		}
		r.HighWaterMark = 1 << bits.Len(uint(size-1))
	}
	if size != 0 {
		r.readableEmitted = false
	}
	switch {
	case r.Ended && r.Length == 0:
		r.scheduleEnd()
		return js.Null
	case size == 0 && r.NeedReadable && (r.Ended || !r.hasRoom()):
		r.scheduleReadable()
		return js.Null
	case size == 0 && r.Ended:
		return js.Null
	}
	n := r.available(size)
	if (r.NeedReadable || r.Length == 0 || r.Length-n < r.HighWaterMark) && r.request() {
		n = r.available(size)
	}
	chunk := r.take(n)
	if chunk == js.Null {
		n = 0
		r.NeedReadable = r.NeedReadable || r.Length <= r.HighWaterMark
	} else {
		r.Length, r.awaitDrain = r.Length-n, nil
	}
	if r.Length == 0 && !r.Ended {
		r.NeedReadable = true
	} else if r.Length == 0 && n != size {
		r.scheduleEnd()
	}
	if chunk != js.Null && !r.ErrorEmitted && !r.CloseEmitted {
		r.DataEmitted = true
		r.Emit("data", chunk)
	}
	return chunk
}

// request calls _read if it may, and reports whether that pushed at once.
func (r *Readable) request() bool {
	if r.Reading || r.Ended || r.broken() || !r.constructed {
		return false
	}
	r.Reading, r.sync = true, true
	r.NeedReadable = r.NeedReadable || r.Length == 0
	if ex := r.rt.Try(func() {
		method := js.Get(r.Object, "_read")
		if hooks := js.State[*Hooks](method); hooks != nil && hooks.Read != nil {
			hooks.Read(r.Stream, r.HighWaterMark)
		} else {
			r.rt.Call(method, r.Object, js.Int(r.HighWaterMark))
		}
	}); ex != nil {
		r.Fail(ex.Value())
	}
	r.sync = false
	return !r.Reading
}

func (r *Readable) scheduleEnd() {
	if !r.EndEmitted {
		r.rt.NextTick(r.emitEnd)
	}
}

func (r *Readable) emitEnd() {
	if r.Errored != nil || r.CloseEmitted || r.EndEmitted || r.Length > 0 {
		return
	}
	if r.EndEmitted = true; r.BeforeEnd != nil {
		r.BeforeEnd()
	}
	r.Emit("end")
	if r.W == nil || js.Get(r.Object, "allowHalfOpen") != js.False || !has(r.Object, "writable") {
		r.destroyIfOver()
		return
	}
	r.rt.NextTick(func() {
		if has(r.Object, "writable") && !r.W.Ending && !r.Destroyed {
			r.Invoke("end")
		}
	})
}

func (r *Readable) decode(chunk js.Value) js.String {
	if text, ok := chunk.(js.String); ok {
		return text
	}
	return r.decoder.Write(r.rt.CheckBytes(chunk, "buf"))
}

// Decodes reports whether the consumer is given strings in place of bytes.
func (r *Readable) Decodes() bool { return r.decoder != nil }

// SetEncoding is readable.setEncoding(encoding).
func (r *Readable) SetEncoding(encoding js.Value) {
	r.decoder = &bind.Decoder{Encoding: r.rt.CheckEncoding(encoding)}
	r.encoding = js.Str(r.decoder.Encoding.String())
	text := bind.UTF8.Text(nil)
	for !r.chunks.empty() {
		text = text.Concat(r.decode(r.chunks.remove()))
	}
	if r.Length = 0; text.Length() > 0 {
		r.Length = r.size(text)
		r.chunks.add(text, false)
	}
}
