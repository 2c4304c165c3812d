package stream

import (
	"slices"

	js "github.com/gonode/gonode/runtime/engine"
)

// A chunkQueue holds what a readable side has buffered, from items[head] on.
type chunkQueue struct {
	items []js.Value
	head  int
}

func (q *chunkQueue) empty() bool     { return q.head == len(q.items) }
func (q *chunkQueue) first() js.Value { return q.items[q.head] }
func (q *chunkQueue) all() []js.Value { return slices.Clone(q.items[q.head:]) }

func (q *chunkQueue) add(chunk js.Value, first bool) {
	if !first {
		q.items = append(q.items, chunk)
		return
	}
	if q.head == 0 { // make room for more than one, so that many unshifts stay linear
		q.head = len(q.items)/2 + 1
		q.items = append(make([]js.Value, q.head, q.head+len(q.items)), q.items...)
	}
	q.head--
	q.items[q.head] = chunk
}

func (q *chunkQueue) remove() js.Value {
	chunk := q.first()
	q.items[q.head] = nil
	if q.head++; q.empty() || q.head > 1024 && q.head > len(q.items)/2 {
		q.items, q.head = slices.Delete(q.items, 0, q.head), 0
	}
	return chunk
}

// take removes the first n objects, bytes or characters as one chunk, or returns js.Null.
func (r *Readable) take(n int) js.Value {
	if n <= 0 || r.Length == 0 || r.chunks.empty() {
		return js.Null
	}
	if r.size(r.chunks.first()) >= n {
		return r.cut(n)
	}
	if js.IsString(r.chunks.first()) {
		text := js.Str("")
		for text.Length() < n && !r.chunks.empty() {
			text = text.Concat(js.ToJSString(r.cut(n - text.Length())))
		}
		return text
	}
	joined := make([]byte, 0, min(n, maxHighWaterMark))
	for len(joined) < n && !r.chunks.empty() {
		data, _ := js.Bytes(r.cut(n - len(joined)))
		joined = append(joined, data...)
	}
	return r.rt.NewBuffer(joined)
}

// cut removes the first chunk, or only its start if it is longer than n.
func (r *Readable) cut(n int) js.Value {
	q := &r.chunks
	if r.size(q.first()) <= n {
		return q.remove()
	}
	if text, ok := q.first().(js.String); ok {
		q.items[q.head] = text.Substring(n, text.Length())
		return text.Substring(0, n)
	}
	memory, offset, length := js.View(q.first())
	q.items[q.head] = r.rt.NewBufferView(memory, offset+n, length-n)
	return r.rt.NewBufferView(memory, offset, n)
}

// asBuffer returns a Buffer over the memory of a typed array or a DataView, or else nil.
func (m *Module) asBuffer(v js.Value) *js.Object {
	if m.rt.IsBuffer(v) {
		return js.AsObject(v)
	}
	memory, offset, length := js.View(v)
	switch {
	case memory == nil:
		return nil
	case js.IsDetached(memory):
		return m.rt.NewBuffer(nil)
	}
	return m.rt.NewBufferView(memory, offset, length)
}
