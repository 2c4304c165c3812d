package buffer

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Blob is the state of a Blob or a File: find it with js.State. It never changes, so runtimes may share it.
type Blob struct {
	Type string
	Size int
	// Read returns a range of the bytes, which must not be changed. It fails if they are in a file
	// that has changed.
	Read func(start, end int) (data []byte, ok bool)
	// Origin is set for the Blobs of fs.openAsBlob, which cannot leave their runtime.
	Origin *runtime.Runtime

	// parts, if the Blob is made of others, has each with the offset at which it ends.
	parts []part
}

type part struct {
	*Blob
	end int
}

// joined returns a Blob that shares the bytes of others, so that a file among them stays on the disk.
func joined(blobs []*Blob, mediaType string) *Blob {
	b := &Blob{Type: mediaType}
	for _, inner := range blobs {
		b.Size += inner.Size
		b.parts = append(b.parts, part{inner, b.Size})
	}
	if b.Read = blobs[0].Read; len(blobs) > 1 {
		b.Read = func(start, end int) ([]byte, bool) { return b.gather(make([]byte, 0, end-start), start, end) }
	}
	return b
}

func (b *Blob) gather(data []byte, start, end int) (_ []byte, ok bool) {
	if b.parts == nil {
		own, ok := b.Read(start, end)
		return append(data, own...), ok
	}
	at, _ := slices.BinarySearchFunc(b.parts, start, func(p part, start int) int { return p.end - start })
	for ok = true; ok && start < end; at++ {
		p := b.parts[at]
		if offset := p.end - p.Size; p.end > start {
			data, ok = p.gather(data, start-offset, min(end, p.end)-offset)
			start = p.end
		}
	}
	return data, ok
}

// BlobOf returns the state of a Blob that takes over data.
func BlobOf(data []byte, mediaType string) *Blob {
	return &Blob{Type: mediaType, Size: len(data), Read: func(start, end int) ([]byte, bool) { return data[start:end], true }}
}

// A File is what a File has beside the state of a Blob: find it with js.State.
type File struct {
	Name         string
	LastModified float64

	blob *Blob
}

// Blobs is one runtime's Blob and File classes.
type Blobs struct {
	rt         *runtime.Runtime
	blob, file *bind.Class
	byURL      map[string]*Blob
}

// BlobsOf returns a runtime's classes.
func BlobsOf(rt *runtime.Runtime) *Blobs { return runtime.Use(rt, (*Blobs).load) }

// New returns a Blob.
func (m *Blobs) New(b *Blob) *js.Object { return js.Attach(m.blob.New(), b) }

// NewFile returns a File.
func (m *Blobs) NewFile(b *Blob, f *File) *js.Object {
	return js.Attach(js.Attach(m.file.New(), b), &File{f.Name, f.LastModified, b})
}

// Bytes returns all of a Blob's bytes, which must not be changed, or throws a NotReadableError.
func (m *Blobs) Bytes(b *Blob) []byte { return m.read(b, 0, b.Size) }

func (m *Blobs) read(b *Blob, start, end int) []byte {
	if !js.CanAllocate(end - start) {
		m.rt.Throwf("RangeError", "Array buffer allocation failed")
	}
	data, ok := b.Read(start, end)
	if !ok {
		panic(m.rt.DOMException("The blob could not be read", "NotReadableError"))
	}
	return data
}

func (m *Blobs) load(rt *runtime.Runtime) {
	m.rt, m.byURL = rt, map[string]*Blob{}
	m.blob = rt.NewClass(bind.ClassSpec{Name: "Blob", Style: bind.WebStyle, Init: func(this *js.Object, c js.Call) {
		js.Attach(this, m.join(js.Or(c.Argument(0), rt.NewArray()), c.Argument(1)))
	}})
	blob := bind.MethodsOf[*Blob](m.blob.Props, "Blob")
	blob.Getter("type", func(b *Blob) js.Value { return js.Str(b.Type) })
	blob.Getter("size", func(b *Blob) js.Value { return js.Int(b.Size) })
	blob.Method("slice", 0, m.slice)
	reader := func(name string, convert func([]byte) js.Value) {
		m.blob.Method(name, 0, func(c js.Call) js.Value {
			return rt.Async(func(result *js.Deferred) { result.Resolve(convert(m.Bytes(blob.Find(c.This)))) })
		})
	}
	reader("arrayBuffer", func(data []byte) js.Value { return rt.NewArrayBuffer(bytes.Clone(data)) })
	reader("text", func(data []byte) js.Value { return rt.Text(bind.UTF8, bytes.TrimPrefix(data, []byte("\ufeff"))) })
	reader("bytes", func(data []byte) js.Value { return rt.NewUint8Array(bytes.Clone(data)) })
	blob.Method("stream", 0, func(b *Blob, _ js.Call) js.Value { return m.Stream(b) })
	m.blob.InspectAs("size", "type")

	m.file = rt.NewClass(bind.ClassSpec{Name: "File", Length: 2, Style: bind.WebStyle, Extends: m.blob.Constructor, Init: m.initFile})
	file := bind.MethodsOf[*File](m.file.Props, "File")
	file.Getter("name", func(f *File) js.Value { return js.Str(f.Name) })
	file.Getter("lastModified", func(f *File) js.Value { return js.Num(f.LastModified) })
	m.file.InspectAs("size", "type", "name", "lastModified")
}

func (m *Blobs) initFile(this *js.Object, c js.Call) {
	if len(c.Arguments) < 2 {
		panic(m.rt.MissingArgs("fileBits", "fileName"))
	}
	f := &File{blob: m.join(c.Argument(0), c.Argument(2)), LastModified: float64(time.Now().UnixMilli())}
	if given := js.Get(js.AsObject(c.Argument(2)), "lastModified"); given != js.Undefined {
		if f.LastModified = js.ToNumber(given); math.IsNaN(f.LastModified) {
			f.LastModified = 0
		}
	}
	f.Name = js.ToString(c.Argument(1))
	js.Attach(js.Attach(this, f.blob), f)
}

// join makes a Blob from the constructor's arguments.
func (m *Blobs) join(sources, given js.Value) *Blob {
	rt := m.rt
	if !js.IsFunction(js.Get(js.AsObject(sources), js.SymIterator)) {
		panic(rt.InvalidArgType("sources", sources, "a sequence"))
	}
	var parts []*Blob
	var texts []int
	for source := range rt.Iterate(sources) {
		b := js.State[*Blob](source)
		if data, ok := js.Bytes(source); ok {
			b = BlobOf(bytes.Clone(data), "")
		} else if b == nil {
			b, texts = BlobOf(bind.UTF8.Bytes(js.ToJSString(source)), ""), append(texts, len(parts))
		}
		parts = append(parts, b)
	}
	options := js.AsObject(given)
	if options == nil && !js.IsNullish(given) || js.IsArray(given) {
		panic(rt.InvalidArgType("options", given, "Object"))
	}
	switch endings := js.ToString(js.Or(js.Get(options, "endings"), js.Str("transparent"))); endings {
	case "transparent":
	case "native":
		for _, i := range texts {
			parts[i] = BlobOf([]byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(m.Bytes(parts[i])))), "")
		}
	default:
		panic(rt.InvalidArgValue("options.endings", js.Str(endings), "is invalid"))
	}
	if len(parts) == 0 {
		parts = append(parts, BlobOf(nil, ""))
	}
	b := joined(parts, mediaType(js.Get(options, "type")))
	if b.Size > js.MaxSafeInteger || slices.ContainsFunc(b.parts, func(p part) bool { return p.end < 0 }) {
		panic(rt.RangeError("ERR_BUFFER_TOO_LARGE", "Cannot create a Buffer larger than %d bytes", js.MaxSafeInteger))
	}
	return b
}

func mediaType(given js.Value) string {
	text := js.ToString(js.Or(given, js.Str("")))
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return ""
	}
	return strings.ToLower(text)
}

func (m *Blobs) slice(b *Blob, c js.Call) js.Value {
	bound := func(v js.Value, fallback int) int {
		if v != js.Undefined {
			v = js.Num(math.RoundToEven(js.ToNumber(v)))
		}
		return relative(v, b.Size, fallback)
	}
	offset, end := bound(c.Argument(0), 0), bound(c.Argument(1), b.Size)
	return m.New(&Blob{Type: mediaType(c.Argument(2)), Size: max(end-offset, 0), Origin: b.Origin, Read: func(start, end int) ([]byte, bool) {
		return b.Read(offset+start, offset+end)
	}})
}

// Stream returns a ReadableStream of a Blob's bytes.
func (m *Blobs) Stream(b *Blob) *js.Object {
	const chunkSize = 64 << 10
	rt, source, sent := m.rt, m.rt.On(m.rt.NewObject()), 0
	source.Value("type", js.Str("bytes"))
	source.Method("pull", 1, func(c js.Call) js.Value {
		controller := js.AsObject(c.Argument(0))
		if chunk := m.read(b, sent, min(sent+chunkSize, b.Size)); len(chunk) > 0 {
			sent += len(chunk)
			rt.Invoke(controller, "enqueue", rt.NewUint8Array(bytes.Clone(chunk)))
			return js.Undefined
		}
		rt.Invoke(controller, "close")
		if request := js.AsObject(js.Get(controller, "byobRequest")); request != nil {
			rt.Invoke(request, "respond", js.Int(0))
		}
		return js.Undefined
	})
	return rt.Construct(js.Get(rt.Require("stream/web"), "ReadableStream"), source.Object)
}

// Register is URL.createObjectURL.
func (m *Blobs) Register(b *Blob) string {
	var id [16]byte
	_, _ = rand.Read(id[:]) // it never fails
	id[6], id[8] = id[6]&0x0f|0x40, id[8]&0x3f|0x80
	url := fmt.Sprintf("blob:nodedata:%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:])
	m.byURL[url] = b
	return url
}

// Revoke is URL.revokeObjectURL.
func (m *Blobs) Revoke(url string) { delete(m.byURL, url) }

// Lookup returns the Blob that a URL was made for, or nil.
func (m *Blobs) Lookup(url string) *Blob {
	if end := strings.IndexAny(url, "?#"); end >= 0 {
		url = url[:end]
	}
	return m.byURL[url]
}

func (m *Blobs) resolve(url string) js.Value {
	if b := m.Lookup(url); b != nil {
		return m.New(b)
	}
	return js.Undefined
}

// Clone makes a Blob cloneable.
func (b *Blob) Clone() runtime.Revive {
	if b.Origin != nil {
		panic(b.Origin.Error("ERR_INVALID_STATE", "Invalid state: File-backed Blobs are not cloneable"))
	}
	return func(rt *runtime.Runtime) *js.Object { return BlobsOf(rt).New(b) }
}

// Clone makes a File cloneable.
func (f *File) Clone() runtime.Revive {
	return func(rt *runtime.Runtime) *js.Object { return BlobsOf(rt).NewFile(f.blob, f) }
}
