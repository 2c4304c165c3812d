package fetch

// This file makes one HTTP request of a transfer. Failures have the names that programs know from Node.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gonode/gonode/modules/http"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/timers"
	"github.com/gonode/gonode/modules/webstream"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// How long to wait, in milliseconds: for a connection, for the server's next byte, and before closing
// a connection that has no request.
const (
	connectTimeout = 10_000
	silenceTimeout = 300_000
	idleTimeout    = 4000
)

func (m *module) namedError(name, code, message string) *js.Object {
	err := m.rt.PlainError("Error", "UND_ERR_"+code, message)
	js.Define(err, "name", js.Str(name), js.Hidden)
	return err
}

func (m *module) agent(scheme string) js.Value {
	return http.Of(m.rt).SharedAgent("fetch "+scheme, func() js.Value { return js.Get(m.rt.Require(scheme), "Agent") }, idleTimeout)
}

// wireHeaders returns the names and values to send, in turn.
func (t *transfer) wireHeaders() *js.Object {
	h := t.request.headers.clone()
	for _, key := range [...]string{"transfer-encoding", "keep-alive", "upgrade", "expect"} {
		if h.values(key) != nil {
			panic(t.namedError("InvalidArgumentError", "INVALID_ARG", "invalid "+key+" header"))
		}
	}
	connection := "keep-alive"
	if given, _ := h.get("connection"); strings.EqualFold(given, "close") {
		connection = "close"
	}
	h.remove("host")
	h.remove("connection")
	h.fields = slices.Insert(h.fields, 0, field{"host", "host", t.url.Host()}, field{"connection", "connection", connection})
	h.fill("accept", "*/*")
	h.fill("accept-language", "*")
	if referer := t.referer(); referer != "" {
		h.fill("referer", referer)
	}
	h.set("sec-fetch-mode", t.mode)
	h.fill("user-agent", "node")
	switch t.cache {
	case "no-cache":
		h.fill("cache-control", "max-age=0")
	case "no-store", "reload":
		h.fill("pragma", "no-cache")
		h.fill("cache-control", "no-cache")
	}
	switch {
	case h.values("range") != nil:
		h.fill("accept-encoding", "identity")
	case t.url.Scheme == "https":
		h.fill("accept-encoding", "br, gzip, deflate")
	default:
		h.fill("accept-encoding", "gzip, deflate")
	}
	t.frame(h)
	list := make([]js.Value, 0, 2*len(h.fields))
	for _, f := range h.joined() {
		list = append(list, js.Str(f.name), js.Latin1(f.value))
	}
	return t.rt.NewArray(list...)
}

func (t *transfer) lengthMismatch() *js.Object {
	return t.namedError("RequestContentLengthMismatchError", "REQ_CONTENT_LENGTH_MISMATCH", "Request body length does not match content-length header")
}

func (t *transfer) frame(h *headers) {
	switch given, sized := h.get("content-length"); {
	case t.body == nil && (t.method == "POST" || t.method == "PUT" || t.method == "PATCH"):
		h.set("content-length", "0")
	case t.body == nil:
		h.remove("content-length")
	case t.body.parts != nil:
		if size := strconv.Itoa(t.body.size()); sized && given != size {
			panic(t.lengthMismatch())
		} else if !sized {
			h.add("content-length", size)
		}
	case !sized:
		h.add("transfer-encoding", "chunked")
	}
}

var optionsShape = js.NewShape("host", "port", "path", "method", "headers", "timeout")

func (t *transfer) send() {
	rt := t.rt
	options := rt.Record(optionsShape, js.Str(strings.Trim(t.url.Hostname, "[]")), js.Str(t.url.Port), js.Str(t.url.Path+t.url.Query),
		js.Str(t.method), t.wireHeaders(), js.Int(silenceTimeout))
	outgoing := http.Of(rt).NewRequest(js.Call{Arguments: []js.Value{options}}, t.agent(t.url.Scheme))
	t.outgoing = outgoing
	on := func(event string, f func(js.Value)) {
		t.events.On(outgoing, event, t.events.Listener(func(c js.Call) {
			if t.outgoing == outgoing {
				f(c.Argument(0))
			}
		}))
	}
	on("response", func(v js.Value) { t.receive(js.AsObject(v)) })
	on("error", t.lost)
	on("timeout", func(js.Value) {
		if t.download == nil {
			t.fail(t.namedError("HeadersTimeoutError", "HEADERS_TIMEOUT", "Headers Timeout Error"))
		} else {
			t.fail(t.namedError("BodyTimeoutError", "BODY_TIMEOUT", "Body Timeout Error"))
		}
	})
	if !net.Flag(outgoing, "reusedSocket") {
		timer := timers.Of(rt).SetTimeout(js.Int(connectTimeout), func() {
			if socket := js.AsObject(js.Get(outgoing, "socket")); t.outgoing == outgoing && (net.Flag(socket, "connecting") || net.Flag(socket, "secureConnecting")) {
				t.fail(t.namedError("ConnectTimeoutError", "CONNECT_TIMEOUT", "Connect Timeout Error"))
			}
		})
		timer.SetRef(false)
		t.events.Once(outgoing, "close", t.events.Listener(func(js.Call) { timer.Clear() }))
	}
	switch b := t.body; {
	case b == nil:
		rt.Invoke(outgoing, "end")
	case b.stream == nil && len(b.parts) == 1 && b.size() <= maxChunk:
		rt.Invoke(outgoing, "end", rt.NewUint8Array(t.blobs().Bytes(b.parts[0])))
	default:
		js.Set(outgoing, "strictContentLength", js.True)
		t.upload(outgoing, t.streamOf(b).NewReader())
	}
}

func (t *transfer) upload(outgoing *js.Object, source *webstream.Reader) {
	rt := t.rt
	source.Read(func(chunk js.Value, done bool, err js.Value) {
		rt.NextTick(func() {
			if err != nil {
				t.fail(err)
			} else if ex := rt.Try(func() {
				if data, ok := chunk.(js.String); ok {
					chunk = rt.NewUint8Array(bind.UTF8.Bytes(data))
				}
				switch {
				case net.Flag(outgoing, "destroyed"):
				case done:
					rt.Invoke(outgoing, "end")
				case len(t.chunkOf(chunk)) == 0 || rt.Invoke(outgoing, "write", chunk).ToBoolean():
					t.upload(outgoing, source)
				default:
					t.events.Once(outgoing, "drain", t.events.Listener(func(js.Call) { t.upload(outgoing, source) }))
				}
			}); ex != nil {
				t.fail(ex.Value())
			}
		})
	})
}

// lost is fail for an error of node:http.
func (t *transfer) lost(err js.Value) {
	switch cause := js.AsObject(err); {
	case net.Is(js.Get(cause, "message"), "socket hang up"), net.Is(js.Get(cause, "message"), "aborted"):
		err = t.namedError("SocketError", "SOCKET", "other side closed")
	case js.Has(cause, "bytesParsed"):
		js.Define(cause, "name", js.Str("HTTPParserError"), js.Hidden)
		js.Set(cause, "message", js.Str("Response does not match the HTTP/1.1 protocol ("+js.Get(cause, "reason").String()+")"))
	}
	t.fail(err)
}

// maxCodings bounds how many times a body may have been compressed.
const maxCodings = 5

func (t *transfer) receive(incoming *js.Object) {
	rt := t.rt
	r := &response{status: int(js.Get(incoming, "statusCode").ToInteger()), statusText: js.Get(incoming, "statusMessage")}
	r.headers = &headers{}
	for name, value := range http.Fields(incoming) {
		r.headers.add(strings.ToLower(name), value)
	}
	location, moved := r.headers.get("location")
	coding, _ := r.headers.get("content-encoding")
	codings := strings.FieldsFunc(strings.ToLower(coding), func(c rune) bool { return c == ',' || c == ' ' })
	switch {
	case isRedirect(r.status) && t.redirect == "error":
		t.refuse("unexpected redirect")
	case isRedirect(r.status) && t.redirect == "follow" && moved:
		// A body that is not wanted may be endless, so its connection is kept only if it has already come.
		outgoing := t.outgoing
		rt.Invoke(incoming, "resume")
		rt.NextTick(func() {
			if !net.Flag(incoming, "complete") {
				rt.Invoke(outgoing, "destroy")
			}
		})
		t.outgoing = nil
		t.follow(r.status, location)
	case len(codings) > maxCodings:
		t.refuse("too many content-encodings in response: " + strconv.Itoa(len(codings)) + ", maximum allowed is 5")
	case t.method == "HEAD" || isBodiless(r.status):
		t.forget()
		rt.Invoke(incoming, "resume")
		t.deliver(r)
	default:
		t.events.On(incoming, "error", t.events.Listener(func(c js.Call) { t.lost(c.Argument(0)) }))
		t.download = &download{t: t}
		t.decode(incoming, codings)
		r.body = &body{download: t.download}
		t.deliver(r)
	}
}

// decode undoes the codings, the last first. If one is unknown, the body is left as it is.
func (t *transfer) decode(source *js.Object, codings []string) {
	rt := t.rt
	makers := map[string]string{"gzip": "createGunzip", "x-gzip": "createGunzip", "deflate": "createInflate", "br": "createBrotliDecompress", "zstd": "createZstdDecompress"}
	if len(codings) == 0 || slices.ContainsFunc(codings, func(coding string) bool { return makers[coding] == "" }) {
		t.download.listen(source)
		return
	}
	// The decoder is chosen at the first byte, since some servers send deflate without its wrapper.
	coding := codings[len(codings)-1]
	empty := t.events.Listener(func(js.Call) { t.download.end() })
	t.events.On(source, "end", empty)
	t.events.Once(source, "data", t.events.Listener(func(c js.Call) {
		t.events.Off(source, "end", empty)
		maker, flush := makers[coding], 1
		if first, _ := js.Bytes(c.Argument(0)); coding == "deflate" && first[0]&0xf != 8 {
			maker = "createInflateRaw"
		}
		if coding != "br" && coding != "zstd" {
			flush = 2
		}
		decoder := js.AsObject(rt.Invoke(rt.Require("zlib"), maker, rt.Record(js.NewShape("flush", "finishFlush"), js.Int(flush), js.Int(flush))))
		t.events.On(decoder, "error", t.events.Listener(func(c js.Call) { t.fail(c.Argument(0)) }))
		t.download.decoders = append(t.download.decoders, decoder)
		rt.Invoke(decoder, "write", c.Argument(0))
		t.decode(js.AsObject(rt.Invoke(source, "pipe", decoder)), codings[:len(codings)-1])
	}))
}
