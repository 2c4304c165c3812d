package reporters

import (
	"os"
	"slices"
	"strconv"
	"strings"

	js "github.com/gonode/gonode/runtime/engine"
)

// An element of XML has children or text. One with no tag is a comment.
type element struct {
	tag        string
	attributes []string // names and values in turn
	children   []*element
	text       string
}

// junit builds its document as events come, and writes it at their end.
type junit struct {
	*printer
	open []*element
}

func (j *junit) report(kind string, e event) string {
	switch top := j.open[len(j.open)-1]; kind {
	case "test:start":
		j.open = append(j.open, &element{})
		top.children = append(top.children, j.open[len(j.open)-1])
	case "test:pass", "test:fail":
		if len(j.open) > 1 {
			j.open = j.open[:len(j.open)-1]
			j.describe(top, e)
		}
	case "test:diagnostic":
		top.children = append(top.children, &element{text: e.text("message")})
	case "":
		var out strings.Builder
		out.WriteString(`<?xml version="1.0" encoding="utf-8"?>` + "\n")
		j.open[0].write(&out, "")
		return out.String()
	}
	return ""
}

func (j *junit) describe(el *element, e event) {
	el.attributes = []string{"name", e.text("name"), "time", strconv.FormatFloat(e.detail("duration_ms").ToFloat()/1000, 'f', 6, 64)}
	count := func(test func(*element) bool) string {
		return strconv.Itoa(len(slices.DeleteFunc(slices.Clone(el.children), func(child *element) bool { return !test(child) })))
	}
	if tests := count(func(child *element) bool { return child.tag != "" }); tests != "0" {
		host, _ := os.Hostname()
		el.tag, el.attributes = "testsuite", append(el.attributes, "disabled", "0", "errors", "0", "tests", tests,
			"failures", count(holds("failure")), "skipped", count(holds("skipped")), "hostname", host)
		return
	}
	el.tag, el.attributes = "testcase", append(el.attributes, "classname", "test")
	if e.has("file") {
		el.attributes = append(el.attributes, "file", e.text("file"))
	}
	for _, mark := range [][2]string{{"skip", "skipped"}, {"todo", "todo"}} {
		if e.has(mark[0]) {
			el.children = append(el.children, &element{tag: "skipped", attributes: []string{"type", mark[1], "message", e.text(mark[0])}})
		}
	}
	if err := e.err(); err != nil {
		message := js.Get(err, "message").String()
		el.attributes = append(el.attributes, "failure", message)
		el.children = append(el.children, &element{
			tag: "failure", attributes: []string{"type", js.Get(err, "failureType").String(), "message", strings.TrimSpace(message)}, text: j.inspect(err, false),
		})
	}
}

func holds(tag string) func(*element) bool {
	return func(el *element) bool {
		return slices.ContainsFunc(el.children, func(child *element) bool { return child.tag == tag })
	}
}

// escapeXML also drops the control characters that XML has no way to write.
func escapeXML(text string, more ...string) string {
	return strings.NewReplacer(append(more, "&", "&amp;", "<", "&lt;", "]]>", "]]&gt;")...).Replace(strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text))
}

func (el *element) write(out *strings.Builder, indent string) {
	if el.tag == "" {
		out.WriteString(indent + "<!-- " + escapeXML(el.text, "--", "&#45;&#45;") + " -->\n")
		return
	}
	out.WriteString(indent + "<" + el.tag)
	for pair := range slices.Chunk(el.attributes, 2) {
		out.WriteString(" " + pair[0] + `="` + escapeXML(pair[1], "\n", "&#10;", `"`, "&quot;") + `"`)
	}
	if len(el.children) == 0 && el.text == "" {
		out.WriteString("/>\n")
		return
	}
	if out.WriteString(">\n"); el.text != "" {
		out.WriteString(escapeXML(el.text) + "\n")
	}
	for _, child := range el.children {
		child.write(out, indent+"\t")
	}
	out.WriteString(indent + "</" + el.tag + ">\n")
}
