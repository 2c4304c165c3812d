package reporters

import (
	"path/filepath"
	"strings"

	js "github.com/gonode/gonode/runtime/engine"
)

const (
	red, green, yellow = "31", "32", "33"
	blue, gray         = "34", "90"
)

func (p *printer) paint(color, text string) string {
	if !p.colors {
		return text
	}
	return "\x1b[" + color + "m" + text + "\x1b[39m"
}

func reasonOr(reason js.Value, fallback string) string {
	if js.IsString(reason) && reason.ToBoolean() {
		return js.ToString(reason)
	}
	return fallback
}

func (p *printer) title(e event) string {
	color, symbol, text := green, "✔ ", e.text("name")
	if e.err() != nil {
		color, symbol = red, "✖ "
	}
	if duration := e.detail("duration_ms"); duration.ToBoolean() {
		text += " " + p.paint(gray, "("+duration.String()+"ms)")
	}
	switch {
	case e.has("skip"):
		color, symbol, text = gray, "﹣ ", text+" # "+reasonOr(e.get("skip"), "SKIP")
	case e.has("todo"):
		if text += " # " + reasonOr(e.get("todo"), "TODO"); e.err() != nil {
			color, symbol = yellow, "⚠ "
		}
	case e.has("expectFailure"):
		text += " # EXPECTED FAILURE"
	}
	return p.paint(color, symbol+text)
}

func (p *printer) failure(e event) string {
	shown := js.Value(e.err())
	if js.Get(e.err(), "code").String() == "ERR_TEST_FAILURE" {
		shown = js.Get(e.err(), "cause")
	}
	return p.title(e) + "\n  " + strings.ReplaceAll(p.inspect(shown, p.colors), "\n", "\n  ") + "\n"
}

func (p *printer) spec(kind string, e event) (text string) {
	switch kind {
	case "test:start":
		p.started = append(p.started, e)
	case "test:pass", "test:fail":
		if kind == "test:fail" && js.Get(e.err(), "failureType").String() != "subtestsFailed" {
			p.failed = append(p.failed, e)
		}
		for _, parent := range p.started[:max(len(p.started)-1, 0)] {
			text += parent.indent("  ") + "▶ " + parent.text("name") + "\n"
		}
		p.started = nil
		return text + e.indent("  ") + p.title(e) + "\n"
	case "test:stdout", "test:stderr":
		return e.text("message")
	case "test:diagnostic":
		return p.paint(blue, e.indent("  ")+"ℹ "+e.text("message")) + "\n"
	case "":
		if len(p.failed) == 0 {
			return ""
		}
		parts := []string{"\n" + p.paint(red, "✖ failing tests:") + "\n"}
		for _, e := range p.failed {
			if file, err := filepath.Rel(p.rt.Dir.Get(), e.text("file")); err == nil {
				parts = append(parts, "test at "+file+":"+e.text("line")+":"+e.text("column"))
			}
			parts = append(parts, p.failure(e))
		}
		return strings.Join(parts, "\n")
	}
	return ""
}

func (p *printer) dot(kind string, e event) (text string) {
	const perLine = 20
	switch kind {
	case "test:pass":
		text = p.paint(green, ".")
	case "test:fail":
		text, p.failed = p.paint(red, "X"), append(p.failed, e)
	case "":
		if text = "\n"; len(p.failed) > 0 {
			text += "\n" + p.paint(red, "Failed tests:") + "\n\n"
		}
		for _, e := range p.failed {
			text += p.failure(e)
		}
		return text
	default:
		return ""
	}
	if p.written++; p.written%perLine == 0 {
		text += "\n"
	}
	return text
}
