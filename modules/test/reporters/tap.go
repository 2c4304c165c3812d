package reporters

import (
	"slices"
	"strings"

	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
)

func escapeTAP(text string) string {
	return strings.NewReplacer("\b", `\\b`, "\f", `\\f`, "\t", `\\t`, "\n", `\\n`, "\r", `\\r`, "\v", `\\v`, `\`, `\\`, "#", `\#`).Replace(text)
}

func (p *printer) tap(kind string, e event) (text string) {
	if p.written++; p.written == 1 {
		text = "TAP version 13\n"
	}
	switch indent := e.indent("    "); kind {
	case "test:start":
		text += indent + "# Subtest: " + escapeTAP(e.text("name")) + "\n"
	case "test:pass":
		text += indent + "ok " + p.tapResult(e, indent+"  ")
	case "test:fail":
		text += indent + "not ok " + p.tapResult(e, indent+"  ")
	case "test:plan":
		text += indent + "1.." + e.text("count") + "\n"
	case "test:diagnostic":
		text += indent + "# " + escapeTAP(e.text("message")) + "\n"
	case "test:stdout", "test:stderr":
		for line := range strings.FieldsFuncSeq(e.text("message"), func(r rune) bool { return r == '\n' || r == '\r' }) {
			text += "# " + escapeTAP(line) + "\n"
		}
	}
	return text
}

func (p *printer) tapResult(e event, indent string) string {
	y := yaml{printer: p}
	y.WriteString(e.text("testNumber") + " - " + escapeTAP(e.text("name")))
	for _, directive := range [][2]string{{"skip", "SKIP"}, {"todo", "TODO"}, {"expectFailure", "EXPECTED FAILURE"}} {
		if e.has(directive[0]) {
			y.WriteString(strings.TrimSuffix(" # "+directive[1]+" "+escapeTAP(reasonOr(e.get(directive[0]), "")), " "))
		}
	}
	y.WriteString("\n" + indent + "---\n")
	y.field(indent, "duration_ms", e.detail("duration_ms"))
	y.field(indent, "type", e.detail("type"))
	if e.err() != nil {
		if e.has("file") {
			y.field(indent, "location", js.Str(e.text("file")+":"+e.text("line")+":"+e.text("column")))
		}
		y.members(indent, e.err())
	}
	return y.String() + indent + "...\n"
}

// yaml writes the block that follows a result.
type yaml struct {
	*printer
	strings.Builder
	path []*js.Object
}

func (y *yaml) field(indent, name string, v js.Value) {
	if v == js.Undefined {
		return
	}
	y.WriteString(indent + name + ":")
	switch o := js.AsObject(v); {
	case v == js.Null:
		y.WriteString(" ~\n")
	case js.IsString(v) && strings.Contains(js.ToString(v), "\n"):
		y.block(indent, strings.Split(js.ToString(v), "\n"))
	case !js.IsObject(v) || js.BrandOf(v) == js.BrandDate:
		y.WriteString(" " + y.inspect(v, false) + "\n")
	case slices.Contains(y.path, o):
		y.WriteString(" <Circular>\n")
	default:
		y.WriteString("\n")
		y.members(indent+"  ", o)
	}
}

func (y *yaml) block(indent string, lines []string) {
	y.WriteString(" |-\n" + indent + "  " + strings.Join(lines, "\n"+indent+"  ") + "\n")
}

func (y *yaml) members(indent string, o *js.Object) {
	defer y.rt.Descend()()
	isError := inspect.IsError(y.rt.JS(), o)
	y.path = append(y.path, o)
	for _, key := range js.Keys(o, false) {
		if name := js.ToString(key); !isError || name != "cause" && name != "code" {
			y.field(indent, name, js.Get(o, js.KeyOf(key)))
		}
	}
	if isError {
		y.errorFields(indent, o)
	}
	y.path = y.path[:len(y.path)-1]
}

// errorFields describes an error, or the one that it wraps.
func (y *yaml) errorFields(indent string, err *js.Object) {
	cause := js.AsObject(js.Get(err, "cause"))
	if js.Get(err, "code").String() != "ERR_TEST_FAILURE" {
		cause = nil
	}
	get := func(name string) js.Value { return js.Or(js.Get(cause, name), js.Get(err, name)) }
	y.field(indent, "error", get("message"))
	y.field(indent, "code", get("code"))
	if name := get("name"); name.String() != "Error" {
		y.field(indent, "name", name)
	}
	if js.Has(cause, "expected") && js.Has(cause, "actual") {
		for _, name := range []string{"expected", "actual", "operator"} {
			y.field(indent, name, get(name))
		}
	}
	var frames []string
	for line := range strings.SplitSeq(get("stack").String(), "\n") {
		if frame, isFrame := strings.CutPrefix(line, "    at "); isFrame {
			frames = append(frames, frame)
		}
	}
	if frames != nil {
		y.WriteString(indent + "stack:")
		y.block(indent, frames)
	}
}
