package stream

// A writable side gives _write one chunk at a time, and queues the rest. After end, and once every
// write has called back, it runs _final and emits "finish".

import (
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// Writable is the writable side of a stream, which scripts see as _writableState.
type Writable struct {
	side
	// Ending says that end was called, Ended that it has returned, and Finished that "finish" came.
	Ending, Ended, Finished bool
	// Writing says that _write has not called back yet.
	Writing bool
	// NeedDrain says that a write returned false.
	NeedDrain bool
	// DecodeStrings says whether strings become Buffers before _write sees them.
	DecodeStrings bool
	// Corked counts the calls of cork that uncork has not matched.
	Corked int

	finalCalled, prefinished, flushing bool

	queue    []write
	current  Callback // of the write in flight
	inFlight int      // its share of Length
	// pending counts the callbacks that "finish" must wait for.
	pending int
	// settling is the tick, not yet run, that reports writes which finished at once.
	settling *settlement
	onFinish []*js.Object

	written       Done
	writtenScript *js.Object
}

// A Callback is told how a write ended. It is a script's function, a Go function, or neither.
type Callback struct {
	Script *js.Object
	Native Done
}

func (c Callback) none() bool { return c.Script == nil && c.Native == nil }

func (w *Writable) notify(c Callback, err js.Value) {
	if c.Native != nil {
		c.Native(err)
	} else if c.Script != nil {
		w.rt.Call(c.Script, js.Undefined, js.Or(err, js.Null))
	}
}

type write struct {
	Chunk
	callback Callback
}

type settlement struct {
	callback Callback
	count    int
}

// Queued returns the chunks that wait for _write.
func (w *Writable) Queued() []Chunk { return chunksIn(w.queue) }

func chunksIn(writes []write) []Chunk {
	chunks := make([]Chunk, len(writes))
	for i := range writes {
		chunks[i] = writes[i].Chunk
	}
	return chunks
}

// Write is writable.write(data, encoding, callback). encoding may be js.Undefined.
func (w *Writable) Write(data, encoding js.Value, callback Callback) bool {
	if w.accept(w.normalize(data, encoding), callback) != nil {
		return false
	}
	return w.hasRoom() && !w.Destroyed && w.Errored == nil
}

func (w *Writable) normalize(data, encoding js.Value) Chunk {
	if data == js.Null {
		panic(w.m.nullValue())
	}
	if w.ObjectMode {
		return Chunk{data, encoding}
	}
	if !encoding.ToBoolean() {
		encoding = w.defaultEncoding
	} else if !is(encoding, "buffer") {
		w.m.checkEncoding(encoding)
	}
	if text, ok := data.(js.String); ok && w.DecodeStrings {
		return Chunk{w.rt.NewBuffer(w.rt.CheckEncoding(encoding).Bytes(text)), w.m.bufferEncoding}
	} else if ok {
		return Chunk{data, encoding}
	}
	buffer := w.m.asBuffer(data)
	if buffer == nil {
		panic(w.m.invalidChunk(data))
	}
	return Chunk{buffer, w.m.bufferEncoding}
}

func (m *Module) checkEncoding(v js.Value) js.Value {
	if _, known := bind.ParseEncoding(v.String()); !known || !js.IsString(v) {
		name := v.String()
		if !js.IsString(v) {
			name = m.rt.Inspect(v)
		}
		panic(m.rt.TypeError("ERR_UNKNOWN_ENCODING", "Unknown encoding: %s", name))
	}
	return v
}

// accept starts or queues a write, and returns the error if the stream takes no more.
func (w *Writable) accept(chunk Chunk, callback Callback) js.Value {
	if w.Ending || w.Destroyed {
		var err js.Value = w.m.DestroyedError("write")
		if w.Ending {
			err = w.rt.Error("ERR_STREAM_WRITE_AFTER_END", "write after end")
		}
		w.rt.NextTick(func() { w.notify(callback, err) })
		w.fail(err, true)
		return err
	}
	w.pending++
	w.Length += w.size(chunk.Data)
	if w.Writing || w.Corked > 0 || w.Errored != nil || !w.constructed {
		w.queue = append(w.queue, write{chunk, callback})
	} else {
		w.writeOne(write{chunk, callback})
	}
	w.NeedDrain = w.NeedDrain || !w.hasRoom()
	return nil
}

func (w *Writable) begin(size int, callback Callback) {
	w.Writing, w.sync, w.inFlight, w.current = true, true, size, callback
	if w.written == nil {
		w.written = w.wrote
	}
}

func (w *Writable) scriptCallback() *js.Object {
	if w.writtenScript == nil {
		w.writtenScript = w.m.Callback(w.wrote)
	}
	return w.writtenScript
}

func (w *Writable) writeOne(next write) {
	w.begin(w.size(next.Data), next.callback)
	method := js.Get(w.Object, "_write")
	if hooks := js.State[*Hooks](method); w.Destroyed {
		w.wrote(w.m.DestroyedError("write"))
	} else if hooks != nil && hooks.Write != nil {
		hooks.Write(w.Stream, next.Chunk, w.written)
	} else {
		w.rt.Call(method, w.Object, next.Data, next.Encoding, w.scriptCallback())
	}
	w.sync = false
}

func (w *Writable) writeAll(method js.Value) {
	batch := w.queue
	w.queue = nil
	w.pending -= len(batch) - 1
	var callback Callback
	for i := range batch {
		if !batch[i].callback.none() {
			callback.Native = func(err js.Value) {
				for _, each := range batch[i:] {
					w.notify(each.callback, err)
				}
			}
			break
		}
	}
	w.begin(w.Length, callback)
	if hooks := js.State[*Hooks](method); hooks != nil && hooks.Writev != nil {
		hooks.Writev(w.Stream, chunksIn(batch), w.written)
	} else {
		w.rt.Call(method, w.Object, w.describe(batch), w.scriptCallback())
	}
	w.sync = false
}

var writeShape = js.NewShape("chunk", "encoding", "callback")

// describe returns writes as _writev and writableBuffer show them.
func (w *Writable) describe(writes []write) *js.Object {
	entries, allBuffers := make([]js.Value, len(writes)), true
	for i, each := range writes {
		entries[i] = w.rt.Record(writeShape, each.Data, each.Encoding, js.Or(each.callback.Script, w.m.nothing))
		allBuffers = allBuffers && is(each.Encoding, "buffer")
	}
	list := w.rt.NewArray(entries...)
	js.Define(list, "allBuffers", js.Bool(allBuffers), js.Hidden)
	return list
}

// flush starts on the queue: all of it at once if there is a _writev, and otherwise one write after
// another for as long as they finish at once.
func (w *Writable) flush() {
	if len(w.queue) == 0 || w.flushing || w.Corked > 0 || w.Destroyed || !w.constructed {
		return
	}
	w.flushing = true
	for more := true; more; more = len(w.queue) > 0 && !w.Writing {
		if method := js.Get(w.Object, "_writev"); len(w.queue) > 1 && method.ToBoolean() {
			w.writeAll(method)
			continue
		}
		next := w.queue[0]
		w.queue[0], w.queue = write{}, w.queue[1:]
		w.writeOne(next)
	}
	w.flushing = false
}

// wrote is the callback of _write and _writev.
func (w *Writable) wrote(err js.Value) {
	if !w.Writing {
		w.Fail(w.m.multipleCallback())
		return
	}
	atOnce, callback := w.sync, w.current
	w.Writing, w.current, w.Length, w.inFlight = false, Callback{}, w.Length-w.inFlight, 0
	if err != nil {
		w.record(err)
		report := func() {
			w.pending--
			w.notify(callback, err)
			w.abandon()
			w.Fail(err)
		}
		if atOnce {
			w.rt.NextTick(report)
		} else {
			report()
		}
		return
	}
	if w.flush(); atOnce {
		w.settleLater(callback)
	} else {
		w.settle(callback, 1)
	}
}

// settleLater keeps a write's callback from running before write returns. A run of writes with the
// same callback, or none, shares one tick.
func (w *Writable) settleLater(callback Callback) {
	switch last := w.settling; {
	case callback.none() && (last != nil || !w.NeedDrain || w.Length > 0):
		w.pending--
		w.tryFinish()
	case last != nil && callback.Script != nil && callback.Script == last.callback.Script:
		last.count++
	default:
		next := &settlement{callback, 1}
		w.settling = next
		w.rt.NextTick(func() {
			w.settling = nil
			w.settle(callback, next.count)
		})
	}
}

func (w *Writable) settle(callback Callback, count int) {
	if w.NeedDrain && w.Length == 0 && !w.Ending && !w.Destroyed {
		w.NeedDrain = false
		w.Emit("drain")
	}
	for range count {
		w.pending--
		w.notify(callback, nil)
	}
	if w.Destroyed {
		w.abandon()
	}
	w.tryFinish()
}

// abandon fails the callbacks of queued writes and of end, unless a write in flight will.
func (w *Writable) abandon() {
	if w.Writing {
		return
	}
	cause := func(method string) js.Value {
		if w.Errored != nil {
			return w.Errored
		}
		return w.m.DestroyedError(method)
	}
	queue := w.queue
	w.queue = nil
	for _, each := range queue {
		if w.Length -= w.size(each.Data); !each.callback.none() {
			w.notify(each.callback, cause("write"))
		}
	}
	if len(w.onFinish) > 0 {
		w.notifyEnd(cause("end"))
	}
}

func (w *Writable) notifyEnd(err js.Value) {
	callbacks := w.onFinish
	w.onFinish = nil
	for _, callback := range callbacks {
		w.notify(Callback{Script: callback}, err)
	}
}

// Cork is writable.cork().
func (w *Writable) Cork() { w.Corked++ }

// Uncork is writable.uncork().
func (w *Writable) Uncork() {
	if w.Corked > 0 {
		if w.Corked--; !w.Writing {
			w.flush()
		}
	}
}

// End is writable.end(data, encoding, callback). data may be js.Undefined, and callback nil.
func (w *Writable) End(data, encoding js.Value, callback *js.Object) {
	var err js.Value
	if !js.IsNullish(data) {
		err = w.accept(w.normalize(data, encoding), Callback{})
	}
	if w.Corked > 0 {
		w.Corked = 1
		w.Invoke("uncork")
	}
	first := err == nil && !w.Ending && w.Errored == nil
	if first {
		w.Ending = true
		w.tryFinish()
		w.Ended = true
	}
	switch {
	case callback == nil:
	case err != nil:
		w.rt.NextTickCall(callback, err)
	case !first && w.Finished:
		w.rt.NextTickCall(callback, w.rt.Error("ERR_STREAM_ALREADY_FINISHED", "Cannot call end after a stream was finished"))
	case !first && w.Destroyed:
		w.rt.NextTickCall(callback, w.m.DestroyedError("end"))
	case w.Errored != nil:
		w.rt.NextTickCall(callback, w.Errored)
	default:
		w.onFinish = append(w.onFinish, callback)
	}
}

func (w *Writable) drained() bool {
	return w.Ending && w.constructed && w.Length == 0 && len(w.queue) == 0 && !w.Writing && !w.Finished &&
		!w.Destroyed && w.Errored == nil && !w.ErrorEmitted && !w.CloseEmitted
}

func (w *Writable) tryFinish() {
	if !w.drained() {
		return
	}
	if !w.finalCalled && !w.prefinished {
		w.finalize()
	}
	if w.pending == 0 {
		w.pending++
		w.rt.NextTick(func() {
			if w.pending--; w.drained() {
				w.finish()
			}
		})
	}
}

func (w *Writable) finalize() {
	w.finalCalled = true
	method := js.Get(w.Object, "_final")
	if !js.IsFunction(method) {
		w.prefinished = true
		w.Emit("prefinish")
		return
	}
	w.pending++
	w.sync = true
	w.m.attempt(w.finalized, func() {
		if hooks := js.State[*Hooks](method); hooks != nil && hooks.Final != nil {
			hooks.Final(w.Stream, w.finalized)
		} else {
			w.rt.Call(method, w.Object, w.m.Callback(w.finalized))
		}
	})
	w.sync = false
}

// finalized is the callback of _final.
func (w *Writable) finalized(err js.Value) {
	switch {
	case w.prefinished:
		w.Fail(js.Or(err, w.m.multipleCallback()))
	case err != nil:
		w.pending--
		w.notifyEnd(err)
		w.fail(err, w.sync)
	case w.drained():
		w.prefinished = true
		w.Emit("prefinish")
		w.rt.NextTick(func() {
			w.pending--
			w.finish()
		})
	default:
		w.pending--
	}
}

func (w *Writable) finish() {
	w.Finished = true
	w.notifyEnd(nil)
	w.Emit("finish")
	w.destroyIfOver()
}
