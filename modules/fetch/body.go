package fetch

// This file is what requests and responses have in common.

import (
	"bytes"
	"slices"
	"strings"

	"github.com/gonode/gonode/modules/buffer"
	"github.com/gonode/gonode/modules/url"
	"github.com/gonode/gonode/modules/util/mediatype"
	"github.com/gonode/gonode/modules/webstream"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A message is the state that a Request and a Response share. Its body is nil if it has none.
type message struct {
	headers *headers
	body    *body
}

// A body comes from parts that are known and can be sent again, from the network, or from a script's
// stream. Once the first two have been given a stream, that is the only way to read them.
type body struct {
	parts    []*buffer.Blob
	download *download
	stream   *webstream.Readable
	used     bool
}

func bodyOf(data []byte) *body { return &body{parts: []*buffer.Blob{buffer.BlobOf(data, "")}} }

func (b *body) size() (total int) {
	for _, part := range b.parts {
		total += part.Size
	}
	return total
}

func (b *body) disturbed() bool { return b != nil && (b.used || b.stream != nil && b.stream.Disturbed) }

func (b *body) unusable() bool {
	return b.disturbed() || b != nil && b.stream != nil && b.stream.Locked()
}

// readBody takes anything that may be a body, and gives the headers its type if they have none.
func (m *module) readBody(v js.Value, h *headers) *body {
	b, mediaType := &body{stream: js.State[*webstream.Readable](v)}, ""
	data, isBytes := js.Bytes(v)
	query, isQuery := url.Form(v)
	switch blob, f := js.State[*buffer.Blob](v), js.State[*form](v); {
	case b.unusable():
		panic(m.typeError("Response body object should not be disturbed or locked"))
	case b.stream != nil:
	case isBytes:
		b = bodyOf(bytes.Clone(data))
	case isQuery:
		b, mediaType = bodyOf([]byte(query)), "application/x-www-form-urlencoded;charset=UTF-8"
	case blob != nil:
		b.parts, mediaType = []*buffer.Blob{blob}, blob.Type
	case f != nil:
		b.parts, mediaType = encodeForm(f)
	case js.IsFunction(js.Get(js.AsObject(v), js.SymAsyncIterator)):
		b.stream = m.streamOfIterable(v)
	default:
		b, mediaType = bodyOf(bind.UTF8.Bytes(js.ToJSString(v))), "text/plain;charset=UTF-8"
	}
	if mediaType != "" {
		h.fill("content-type", mediaType)
	}
	return b
}

// streamOfIterable takes strings as well as bytes, as a Node stream gives them.
func (m *module) streamOfIterable(iterable js.Value) *webstream.Readable {
	rt, source := m.rt, webstream.Of(m.rt).From(iterable)
	reader := source.NewReader()
	return webstream.Of(rt).NewReadable(webstream.Source{Cancel: func(reason js.Value) js.Value { return source.Cancel(reason) }, Pull: func(r *webstream.Readable) js.Value {
		pulled := rt.NewPromise()
		reader.Read(func(chunk js.Value, done bool, err js.Value) {
			switch text, isText := chunk.(js.String); {
			case err != nil:
				r.Error(err)
			case done:
				r.Close()
			case isText:
				r.EnqueueBytes(bind.UTF8.Bytes(text))
			default:
				r.Enqueue(chunk)
			}
			pulled.Resolve(js.Undefined)
		})
		return pulled.Promise
	}})
}

// maxChunk is the most that is read at once from a part, which may be a large file.
const maxChunk = 1 << 20

func (m *module) streamOf(b *body) *webstream.Readable {
	if b.stream != nil {
		return b.stream
	}
	source, parts, offset := webstream.Source{Bytes: true}, b.parts, 0
	if b.download != nil {
		source.Pull, source.Cancel = b.download.pull, b.download.cancel
	} else {
		source.Pull = func(r *webstream.Readable) js.Value {
			for len(parts) > 0 && offset == parts[0].Size {
				parts, offset = parts[1:], 0
			}
			if len(parts) == 0 {
				r.Close()
				return nil
			}
			start := offset
			offset = min(offset+maxChunk, parts[0].Size)
			if data, ok := parts[0].Read(start, offset); ok {
				r.EnqueueBytes(bytes.Clone(data))
			} else {
				r.Error(m.rt.DOMException("The blob could not be read", "NotReadableError"))
			}
			return nil
		}
	}
	if b.stream = webstream.Of(m.rt).NewReadable(source); b.used {
		b.stream.NewReader()
	}
	return b.stream
}

func (m *module) cloneBody(b *body) *body {
	if b == nil {
		return nil
	}
	other := &body{parts: b.parts}
	if b.stream != nil || b.download != nil {
		b.stream, other.stream = m.streamOf(b).Tee()
	}
	return other
}

func (m *module) chunkOf(v js.Value) []byte {
	if !js.IsUint8Array(v) {
		panic(m.typeError("Received non-Uint8Array chunk"))
	}
	data, _ := js.Bytes(v)
	return data
}

// collect reads all of a body, which may be nil. done may keep and change the data.
func (m *module) collect(b *body, done func(data []byte, err js.Value)) {
	var data []byte
	switch {
	case b == nil:
		done(nil, nil)
	case b.stream != nil:
		b.stream.ReadAll(func(chunk js.Value) { data = append(data, m.chunkOf(chunk)...) }, func(err js.Value) { done(data, err) })
	case b.download != nil:
		b.used = true
		b.download.collect(done)
	default:
		b.used, data = true, make([]byte, 0, b.size())
		for _, part := range b.parts {
			data = append(data, m.blobs().Bytes(part)...)
		}
		done(data, nil)
	}
}

func (msg *message) mediaType() (kind mediatype.Type, ok bool) {
	for _, value := range slices.Backward(msg.headers.values("content-type")) {
		if kind, ok = mediatype.Parse(value); ok {
			break
		}
	}
	return kind, ok
}

func (m *module) defineBody(class *bind.Class, name string) {
	rt := m.rt
	methods, add := methodsOf[message](m, class, name)
	methods.Getter("headers", func(msg *message) js.Value { return m.showHeaders(msg.headers) })
	methods.Getter("bodyUsed", func(msg *message) js.Value { return js.Bool(msg.body.disturbed()) })
	methods.Getter("body", func(msg *message) js.Value {
		if msg.body == nil {
			return js.Null
		}
		return m.streamOf(msg.body).Object
	})
	reader := func(method string, convert func(msg *message, data []byte) js.Value) {
		add(method, 0, func(msg *message, _ js.Call) js.Value {
			return rt.Async(func(result *js.Deferred) {
				if msg.body.unusable() {
					panic(m.typeError("Body is unusable: Body has already been read"))
				}
				m.collect(msg.body, func(data []byte, err js.Value) {
					if err != nil {
						result.Reject(err)
					} else {
						result.Attempt(func() { result.Resolve(convert(msg, data)) })
					}
				})
			})
		})
	}
	text := func(_ *message, data []byte) js.Value {
		return rt.Text(bind.UTF8, bytes.TrimPrefix(data, []byte("\uFEFF")))
	}
	reader("arrayBuffer", func(_ *message, data []byte) js.Value { return rt.NewArrayBuffer(data) })
	reader("bytes", func(_ *message, data []byte) js.Value { return rt.NewUint8Array(data) })
	reader("text", text)
	reader("json", func(_ *message, data []byte) js.Value {
		return rt.Call(rt.Intrinsic("JSON.parse"), js.Undefined, text(nil, data))
	})
	reader("blob", func(msg *message, data []byte) js.Value {
		if kind, ok := msg.mediaType(); ok {
			return m.blobs().New(buffer.BlobOf(data, strings.ToLower(kind.String())))
		}
		return m.blobs().New(buffer.BlobOf(data, ""))
	})
	reader("formData", func(msg *message, data []byte) js.Value {
		kind, _ := msg.mediaType() // an invalid one is not a form's
		return m.decodeForm(data, kind)
	})
}
