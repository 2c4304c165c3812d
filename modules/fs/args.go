package fs

import (
	"math"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/modules/fs/disk"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// args are the arguments of one call, without its callback. Their methods check them.
type args struct {
	*module
	values []js.Value
	form   form
	// onHandle says that the first argument is the descriptor of a FileHandle.
	onHandle bool
}

func (m *module) args(c js.Call, f form) *args { return &args{module: m, values: c.Arguments, form: f} }

func (a *args) at(i int) js.Value { return js.Call{Arguments: a.values}.Argument(i) }

// option returns a property of an argument that may be anything.
func (a *args) option(i int, key string) js.Value { return js.Get(js.AsObject(a.at(i)), key) }

func (m *module) checkPath(v js.Value, name string) disk.Path {
	given := m.rt.CheckPath(v, name)
	return disk.Path{Given: given, Full: m.rt.Dir.Path(given)}
}

func (a *args) path(i int) disk.Path { return a.checkPath(a.at(i), "path") }

// absolute returns a path that means the same after the working directory changes.
func (m *module) absolute(p disk.Path) disk.Path {
	if !filepath.IsAbs(p.Full) && p.Full != "" {
		p.Full = m.rt.Dir.Get() + "/" + p.Full
	}
	return p
}

// resolve is path.resolve.
func (m *module) resolve(p disk.Path) string {
	if filepath.IsAbs(p.Given) {
		return filepath.Clean(p.Given)
	}
	return filepath.Join(m.rt.Dir.Get(), p.Given)
}

func (a *args) fd() int { return a.rt.CheckInteger(a.at(0), "fd", 0, math.MaxInt32) }

func (m *module) checkMode(v js.Value, name string, fallback int) int {
	if js.IsNullish(v) {
		return fallback
	}
	return m.rt.CheckFileMode(v, name)
}

// checkBits reads the mode of access or of copyFile: a sum of three flags.
func (m *module) checkBits(v js.Value) int {
	switch {
	case js.IsNullish(v):
		return 0
	case !js.IsNumber(v):
		panic(m.rt.PlainError("TypeError", "ERR_INVALID_ARG_TYPE", "mode must be int32 or null/undefined"))
	case math.IsNaN(v.ToFloat()) || math.IsInf(v.ToFloat(), 0):
		panic(m.rt.PlainError("RangeError", "ERR_OUT_OF_RANGE", "mode is out of range"))
	case v.ToInteger() < 0 || v.ToInteger() > 7:
		panic(m.rt.PlainError("RangeError", "ERR_OUT_OF_RANGE", "mode is out of range: >= 0 && <= 7. Received "+v.String()))
	}
	return int(v.ToInteger())
}

// checkFlags reads the flags of open, which are a number or letters such as "wx+".
func (m *module) checkFlags(v js.Value) int {
	if js.IsNumber(v) {
		return m.rt.CheckInt32(v, "flags")
	} else if js.IsNullish(v) {
		return unix.O_RDONLY
	}
	var letters string
	if js.IsString(v) {
		letters = v.String()
	}
	letters, both := strings.CutSuffix(letters, "+")
	flags := unix.O_WRONLY | unix.O_CREAT
	switch letters {
	case "r", "rs", "sr":
		flags = unix.O_RDONLY
	case "w", "wx", "xw":
		flags |= unix.O_TRUNC
	case "a", "ax", "xa", "as", "sa":
		flags |= unix.O_APPEND
	default:
		panic(m.rt.InvalidArgValue("flags", v, "is invalid"))
	}
	if strings.Contains(letters, "x") {
		flags |= unix.O_EXCL
	} else if strings.Contains(letters, "s") {
		flags |= unix.O_SYNC
	}
	if both {
		flags = flags&^unix.O_ACCMODE | unix.O_RDWR
	}
	return flags
}

// options are an argument that is an object of options, or only the name of an encoding.
type options struct {
	object *js.Object
	// encodingName is as it was given, and may be falsy.
	encodingName js.Value
	encoding     bind.Encoding
	// asBuffer says that the encoding is "buffer", and asText that it is a real one.
	asBuffer, asText bool
	signal           *js.Object
}

func (o options) get(key string) js.Value { return js.Get(o.object, key) }

func (a *args) options(i int) (o options) {
	switch v := a.at(i); {
	case js.IsString(v):
		o.encodingName = v
	case js.IsNullish(v) || js.IsFunction(v):
		return options{encodingName: js.Undefined}
	case js.IsObject(v):
		o.object = js.AsObject(v)
		o.encodingName = o.get("encoding")
	default:
		panic(a.rt.InvalidArgType("options", v, "string", "Object"))
	}
	if name := o.encodingName; name.ToBoolean() {
		if js.IsString(name) {
			o.encoding, o.asText = bind.ParseEncoding(name.String())
			o.asBuffer = name.String() == "buffer"
		}
		if !o.asText && !o.asBuffer {
			panic(a.rt.InvalidArgValue("encoding", name, "is invalid encoding"))
		}
	}
	o.signal = a.rt.CheckSignal(o.get("signal"), "options.signal")
	return o
}

// name returns a file's name in the encoding that was asked for.
func (m *module) name(o options, name string) js.Value {
	switch {
	case o.asBuffer:
		return m.rt.NewBuffer([]byte(name))
	case o.encoding == bind.UTF8 && js.IsASCII(name):
		return js.ASCII(name)
	}
	return o.encoding.Text([]byte(name))
}

// seconds reads a time: a Date, or seconds since 1970 as a number or a string.
func (a *args) seconds(i int, name string) float64 {
	switch v := a.at(i); {
	case js.BrandOf(v) == js.BrandDate:
		return a.rt.Call(a.rt.Intrinsic("Date.prototype.getTime"), v).ToFloat() / 1e3
	case js.IsString(v) && !math.IsNaN(v.ToFloat()):
		return v.ToFloat()
	case !js.IsNumber(v) || math.IsNaN(v.ToFloat()) || math.IsInf(v.ToFloat(), 0):
		panic(a.rt.InvalidArgType(name, v, "Date", "Time in seconds"))
	case v.ToFloat() < 0:
		return float64(time.Now().UnixMilli()) / 1e3
	default:
		return v.ToFloat()
	}
}

// content returns the bytes of a view, or of a string in an encoding.
func (m *module) content(v js.Value, name string, encoding bind.Encoding) []byte {
	if text, ok := v.(js.String); ok {
		return encoding.Bytes(text)
	}
	if !js.IsView(v) {
		panic(m.rt.InvalidArgType(name, v, "string", "Buffer", "TypedArray", "DataView"))
	}
	data, _ := js.Bytes(v)
	return data
}
