package fetch

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"slices"
	"strings"
	"time"

	"github.com/gonode/gonode/modules/buffer"
	"github.com/gonode/gonode/modules/url/weburl"
	"github.com/gonode/gonode/modules/util/mediatype"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
)

// A form is the state of a FormData.
type form struct{ entries []entry }

// An entry's value is a string or a File.
type entry struct {
	name  string
	value js.Value
}

func (f *form) all(name string) (values []js.Value) {
	for _, e := range f.entries {
		if e.name == name {
			values = append(values, e.value)
		}
	}
	return values
}

// remove returns where the first entry of a name was, or else the end.
func (f *form) remove(name string) int {
	named := func(e entry) bool { return e.name == name }
	at := slices.IndexFunc(f.entries, named)
	if f.entries = slices.DeleteFunc(f.entries, named); at < 0 {
		return len(f.entries)
	}
	return at
}

func (m *module) newFile(blob *buffer.Blob, name string) js.Value {
	return m.blobs().NewFile(blob, &buffer.File{Name: name, LastModified: float64(time.Now().UnixMilli())})
}

func (m *module) readEntry(c js.Call, method string) entry {
	e, blob, file := entry{js.ToString(c.Argument(0)), c.Argument(1)}, js.State[*buffer.Blob](c.Argument(1)), js.State[*buffer.File](c.Argument(1))
	switch name := c.Argument(2); {
	case blob == nil && len(c.Arguments) > 2:
		panic(m.typeError(`FormData.%s: Expected value ("%s") to be an instance of Blob.`, method, m.rt.Inspect(e.value)))
	case blob == nil:
		e.value = js.Str(js.ToString(e.value))
	case file == nil:
		e.value = m.newFile(blob, js.ToString(js.Or(name, js.Str("blob"))))
	case name != js.Undefined:
		e.value = m.blobs().NewFile(blob, &buffer.File{Name: js.ToString(name), LastModified: file.LastModified})
	}
	return e
}

func (m *module) defineFormData() {
	rt := m.rt
	m.formData = rt.NewClass(bind.ClassSpec{Name: "FormData", Style: bind.WebStyle, Init: func(this *js.Object, c js.Call) {
		if c.Argument(0) != js.Undefined {
			panic(m.typeError("FormData constructor: Argument 1 could not be converted to: undefined."))
		}
		js.Attach(this, &form{})
	}})
	js.Attach(m.formData.Prototype, runtime.UncloneableClass(true))
	methods, add := methodsOf[form](m, m.formData, "FormData")
	named := func(f *form, c js.Call) []js.Value { return f.all(js.ToString(c.Argument(0))) }
	add("append", 2, func(f *form, c js.Call) js.Value {
		e := m.readEntry(c, "append")
		f.entries = append(f.entries, e)
		return nil
	})
	add("delete", 1, func(f *form, c js.Call) js.Value {
		f.remove(js.ToString(c.Argument(0)))
		return nil
	})
	add("get", 1, func(f *form, c js.Call) js.Value { return append(named(f, c), js.Null)[0] })
	add("getAll", 1, func(f *form, c js.Call) js.Value { return rt.NewArray(named(f, c)...) })
	add("has", 1, func(f *form, c js.Call) js.Value { return js.Bool(named(f, c) != nil) })
	add("set", 2, func(f *form, c js.Call) js.Value {
		e := m.readEntry(c, "set")
		at := f.remove(e.name)
		f.entries = slices.Insert(f.entries, at, e)
		return nil
	})
	definePairs(m, methods, "FormData", func(f *form, i int) (name, value js.Value) {
		if i >= len(f.entries) {
			return nil, nil
		}
		return js.Str(f.entries[i].name), f.entries[i].value
	})
	methods.SymbolMethod(inspect.Custom(rt.JS()), 2, func(f *form, c js.Call) js.Value {
		shown := rt.NewObject()
		for _, e := range f.entries {
			if values := f.all(e.name); len(values) > 1 {
				e.value = rt.NewArray(values...)
			}
			js.Put(shown, js.KeyOf(js.Str(e.name)), e.value)
		}
		return inspect.Labelled(rt.JS(), c, "FormData", shown)
	})
}

// encodeForm returns a form as the parts of a multipart body, and that body's type.
func encodeForm(f *form) (parts []*buffer.Blob, mediaType string) {
	boundary := "----formdata-gonode-" + rand.Text()
	newLines, escape := strings.NewReplacer("\r\n", "\r\n", "\r", "\r\n", "\n", "\r\n"), strings.NewReplacer("\r", "%0D", "\n", "%0A", `"`, "%22")
	var text []byte
	for _, e := range f.entries {
		text = fmt.Appendf(text, "--%s\r\nContent-Disposition: form-data; name=\"%s\"", boundary, escape.Replace(newLines.Replace(e.name)))
		if blob := js.State[*buffer.Blob](e.value); blob != nil {
			text = fmt.Appendf(text, "; filename=\"%s\"\r\nContent-Type: %s\r\n\r\n", escape.Replace(js.State[*buffer.File](e.value).Name), cmp.Or(blob.Type, "application/octet-stream"))
			parts, text = append(parts, buffer.BlobOf(text, ""), blob), []byte("\r\n")
		} else {
			text = fmt.Appendf(text, "\r\n\r\n%s\r\n", newLines.Replace(e.value.String()))
		}
	}
	return append(parts, buffer.BlobOf(fmt.Appendf(text, "--%s--\r\n", boundary), "")), "multipart/form-data; boundary=" + boundary
}

func (m *module) decodeForm(data []byte, kind mediatype.Type) js.Value {
	f := &form{}
	switch at := kind.Params.Index("boundary"); {
	case kind.Essence() == "application/x-www-form-urlencoded":
		for _, pair := range weburl.ParseForm(string(data)) {
			f.entries = append(f.entries, entry{pair.Name, js.Str(pair.Value)})
		}
	case kind.Essence() != "multipart/form-data":
		panic(m.typeError(`Content-Type was not one of "multipart/form-data" or "application/x-www-form-urlencoded".`))
	case at < 0 || m.decodeParts(f, multipart.NewReader(bytes.NewReader(data), kind.Params[at].Value)) != io.EOF: //nolint:errorlint // a wrapped EOF is a body cut short
		panic(m.typeError("Failed to parse body as FormData."))
	}
	return js.Attach(m.formData.New(), f)
}

func (m *module) decodeParts(f *form, parts *multipart.Reader) error {
	unescape := strings.NewReplacer("%0D", "\r", "%0A", "\n", "%22", `"`)
	for {
		part, err := parts.NextRawPart()
		if err != nil {
			return err
		}
		var content io.Reader = part
		if part.Header.Get("Content-Transfer-Encoding") == "base64" {
			content = base64.NewDecoder(base64.StdEncoding, part)
		}
		data, err := io.ReadAll(content)
		_, params, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition")) // what it cannot read has no name
		name, named := params["name"]
		if err != nil || !named {
			return io.ErrUnexpectedEOF
		}
		e := entry{unescape.Replace(name), bind.UTF8.Text(data)}
		if file, isFile := params["filename"]; isFile {
			e.value = m.newFile(buffer.BlobOf(data, strings.ToLower(cmp.Or(part.Header.Get("Content-Type"), "text/plain"))), unescape.Replace(file))
		}
		f.entries = append(f.entries, e)
	}
}
