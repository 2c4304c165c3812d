package fetch

import (
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/webstream"
	js "github.com/gonode/gonode/runtime/engine"
)

// A download is a response's body as it arrives. It reads a little ahead, so that a small body which
// nobody reads still frees its connection.
type download struct {
	t        *transfer
	source   *js.Object
	decoders []*js.Object
	data     []byte
	err      js.Value
	// wake is called at the next change, once.
	wake                 func()
	stream               *webstream.Readable
	ended, paused, whole bool
}

const readAhead = 64 << 10

func (d *download) listen(source *js.Object) {
	emitter := d.t.events
	d.source = source
	emitter.On(source, "data", emitter.Listener(func(c js.Call) {
		chunk, _ := js.Bytes(c.Argument(0))
		if d.data = append(d.data, chunk...); !d.whole {
			d.changed()
			d.pace()
		}
	}))
	emitter.On(source, "end", emitter.Listener(func(js.Call) { d.end() }))
}

func (d *download) pace() {
	if full := !d.whole && len(d.data) >= readAhead; full != d.paused && d.source != nil {
		method := "resume"
		if d.paused = full; full {
			method = "pause"
		}
		d.t.rt.Invoke(d.source, method)
	}
}

func (d *download) changed() {
	if wake := d.wake; wake != nil {
		d.wake = nil
		wake()
	}
}

func (d *download) end() {
	d.ended, d.t.outgoing = true, nil
	d.t.forget()
	d.changed()
}

func (d *download) fail(err js.Value) {
	if d.ended {
		return
	}
	d.ended, d.err, d.data = true, err, nil
	for _, decoder := range d.decoders {
		d.t.rt.Invoke(decoder, "destroy")
	}
	if d.changed(); d.stream != nil {
		d.stream.Error(err)
	}
}

// checkSignal fails a body that had all come, and was still unread, when its request was aborted.
func (d *download) checkSignal() {
	if d.err == nil && events.Aborted(d.t.signal) {
		d.err, d.data = js.Get(d.t.signal, "reason"), nil
	}
}

func (d *download) collect(done func(data []byte, err js.Value)) {
	d.checkSignal()
	if d.whole, d.wake = true, func() { done(d.data, d.err) }; d.ended {
		d.changed()
	}
	d.pace()
}

func (d *download) pull(r *webstream.Readable) js.Value {
	d.checkSignal()
	switch d.stream = r; {
	case d.err != nil:
		r.Error(d.err)
	case len(d.data) > 0:
		data := d.data
		d.data = nil
		r.EnqueueBytes(data)
		d.pace()
	case d.ended:
		r.Close()
	default:
		pulled := d.t.rt.NewPromise()
		d.wake = func() { pulled.Resolve(js.Or(d.pull(r), js.Undefined)) }
		return pulled.Promise
	}
	return nil
}

func (d *download) cancel(reason js.Value) js.Value {
	d.t.stop(reason)
	return nil
}
