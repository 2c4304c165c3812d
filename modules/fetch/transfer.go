package fetch

// This file follows one call of fetch, through its redirects, to a response.

import (
	"cmp"
	"crypto"
	"encoding/base64"
	"slices"
	"strconv"
	"strings"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/url/weburl"
	"github.com/gonode/gonode/modules/util/mediatype"
	js "github.com/gonode/gonode/runtime/engine"
)

type transfer struct {
	*module
	*request
	result *js.Deferred
	// outgoing is the ClientRequest under way, and download its response's body.
	outgoing  *js.Object
	download  *download
	forget    func()
	redirects int
	crossed   bool // a redirect has led to another origin
}

const maxRedirects = 20

func (m *module) fetch(c js.Call) js.Value {
	return m.rt.Async(func(result *js.Deferred) {
		t := &transfer{module: m, request: m.readRequest(c), result: result}
		if events.Aborted(t.signal) {
			panic(js.Get(t.signal, "reason"))
		}
		t.forget = events.OnAbort(m.rt, t.signal, func() { t.stop(js.Get(t.signal, "reason")) })
		t.start()
	})
}

// stop ends the transfer with an error, at whatever point it has reached.
func (t *transfer) stop(err js.Value) {
	t.forget()
	if t.result.Reject(err); t.download != nil {
		t.download.fail(err)
	}
	if b := t.body; b != nil && b.stream != nil {
		t.rt.MarkHandled(b.stream.Cancel(err))
	}
	if t.outgoing != nil {
		t.rt.Invoke(t.outgoing, "destroy")
	}
}

// fail is stop for a failure of the network.
func (t *transfer) fail(cause js.Value) {
	if t.download != nil {
		t.stop(t.causedError("terminated", cause))
	} else {
		t.stop(t.causedError("fetch failed", cause))
	}
}

func (t *transfer) refuse(reason string) { t.fail(t.rt.NewError("Error", reason)) }

// badPorts belong to other protocols, which a request could be made to pass for.
const badPorts = " 1 7 9 11 13 15 17 19 20 21 22 23 25 37 42 43 53 69 77 79 87 95 101 102 103 104 109 110 111 113 115 117 119 123 135 137 139 143 161 179 389 427 " +
	"465 512 513 514 515 526 530 531 532 540 548 554 556 563 587 601 636 989 990 993 995 1719 1720 1723 2049 3659 4045 4190 5060 5061 6000 6566 6665 6666 6667 6668 6669 6679 6697 10080 "

func (t *transfer) start() {
	switch t.url.Fragment = ""; t.url.Scheme {
	case "http", "https":
		if strings.Contains(badPorts, " "+t.url.Port+" ") {
			t.refuse("bad port")
		} else if ex := t.rt.Try(t.send); ex != nil {
			t.fail(ex.Value())
		}
	case "data":
		if data, mediaType, ok := readDataURL(t.url.String()); ok {
			t.serve(bodyOf(data), field{"content-type", "content-type", mediaType})
		} else {
			t.refuse("failed to fetch the data URL")
		}
	case "blob":
		if blob := t.blobs().Lookup(t.url.String()); blob != nil && t.method == "GET" {
			t.serve(t.readBody(t.blobs().New(blob), &headers{}), field{"content-length", "content-length", strconv.Itoa(blob.Size)}, field{"content-type", "content-type", blob.Type})
		} else {
			t.refuse("invalid method")
		}
	case "file":
		t.refuse("not implemented... yet...")
	default:
		t.refuse("unknown scheme")
	}
}

func readDataURL(href string) (data []byte, mediaType string, ok bool) {
	head, content, ok := strings.Cut(href[len("data:"):], ",")
	content, _ = weburl.Decode(content) // a stray percent sign stands for itself
	data, head = []byte(content), strings.TrimSpace(head)
	if at := strings.LastIndexByte(head, ';'); at >= 0 && strings.EqualFold(strings.TrimSpace(head[at+1:]), "base64") {
		decoded, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(content), ""), "="))
		data, head, ok = decoded, head[:at], ok && err == nil
	}
	if strings.HasPrefix(head, ";") {
		head = "text/plain" + head
	}
	if kind, valid := mediatype.Parse(head); valid {
		return data, kind.String(), ok
	}
	return data, "text/plain;charset=US-ASCII", ok
}

// serve answers with what is already in memory.
func (t *transfer) serve(b *body, fields ...field) {
	t.forget()
	t.deliver(&response{message: message{&headers{fields: fields}, b}, status: 200, statusText: js.Str("OK")})
}

func (t *transfer) deliver(r *response) {
	if r.kind, r.url, r.redirected, r.headers.frozen = "basic", t.url.String(), t.redirects > 0, true; t.crossed {
		r.kind = "cors"
	}
	if t.integrity == "" {
		t.result.Resolve(r.attach(t.module.response.New()))
		return
	}
	t.collect(r.body, func(data []byte, err js.Value) {
		if t.download, r.body = nil, bodyOf(data); err != nil || !isIntact(data, t.integrity) {
			t.refuse("integrity mismatch")
		} else {
			t.result.Resolve(r.attach(t.module.response.New()))
		}
	})
}

// isIntact reports whether data has one of the listed digests of the strongest kind that is listed.
func isIntact(data []byte, integrity string) bool {
	for _, digest := range [...]crypto.Hash{crypto.SHA512, crypto.SHA384, crypto.SHA256} {
		var wanted []string
		for entry := range strings.FieldsSeq(integrity) {
			if kind, sum, _ := strings.Cut(entry, "-"); strings.EqualFold(kind, strings.ReplaceAll(digest.String(), "-", "")) {
				sum, _, _ = strings.Cut(sum, "?")
				wanted = append(wanted, strings.NewReplacer("-", "+", "_", "/", "=", "").Replace(sum))
			}
		}
		if wanted != nil {
			hash := digest.New()
			hash.Write(data)
			return slices.Contains(wanted, base64.RawStdEncoding.EncodeToString(hash.Sum(nil)))
		}
	}
	return true
}

func (t *transfer) follow(status int, location string) {
	target, ok := weburl.Parse(location, &t.url)
	toGet := status <= 302 && t.method == "POST" || status == 303 && t.method != "HEAD"
	switch {
	case !ok:
		t.refuse("Invalid URL")
	case target.Scheme != "http" && target.Scheme != "https":
		t.refuse("URL scheme must be a HTTP(S) scheme")
	case t.redirects == maxRedirects:
		t.refuse("redirect count exceeded")
	case target.Username != "" || target.Password != "":
		t.refuse(`cross origin not allowed for request mode "cors"`)
	case status != 303 && t.body != nil && t.body.parts == nil:
		t.refuse("a stream cannot be sent again after a redirect")
	default:
		h := t.request.headers
		if toGet {
			t.method, t.body = "GET", nil
			for _, key := range [...]string{"content-encoding", "content-language", "content-location", "content-type", "content-length"} {
				h.remove(key)
			}
		} else if t.body != nil {
			t.body = &body{parts: t.body.parts}
		}
		// Secrets are for the origin that they were given for.
		if target.Origin() != t.url.Origin() {
			t.crossed = true
			for _, key := range [...]string{"authorization", "proxy-authorization", "cookie"} {
				h.remove(key)
			}
		}
		t.url, t.redirects = target, t.redirects+1
		t.start()
	}
}

// referer returns what the request's policy lets the server know of the referrer.
func (t *transfer) referer() string {
	from, _ := weburl.Parse(t.referrer, nil) // anything but a web address gives nothing
	if from.Scheme != "http" && from.Scheme != "https" {
		return ""
	}
	from.Username, from.Password, from.Fragment = "", "", ""
	same, downgrade := from.Origin() == t.url.Origin(), from.Scheme == "https" && t.url.Scheme != "https"
	switch policy := cmp.Or(t.referrerPolicy, "strict-origin-when-cross-origin"); {
	case policy == "no-referrer", policy == "same-origin" && !same, downgrade && (strings.HasPrefix(policy, "strict") || policy == "no-referrer-when-downgrade"):
		return ""
	case policy == "origin", policy == "strict-origin", !same && strings.HasSuffix(policy, "cross-origin"):
		return from.Origin() + "/"
	}
	return from.String()
}
