package runtime

import (
	"fmt"
	"strings"

	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
)

// reportFatal prints the source line, the stack and the properties of an error that ends the program.
func (rt *Runtime) reportFatal(thrown js.Value, carrier error) {
	if rt.OnFatal != nil {
		rt.Try(func() { rt.OnFatal(thrown) })
		return
	}
	var report strings.Builder
	report.WriteString(rt.Excerpt(thrown, carrier))
	text := "<toString() threw exception>"
	rt.Try(func() {
		if js.AsObject(thrown) == nil {
			text = thrown.String() + "\n(Use `node --trace-uncaught ...` to show where the exception was thrown)"
		} else {
			text = "\n" + inspect.Fatal(rt.JS(), thrown, rt.Stderr.HasColors())
		}
	})
	fmt.Fprintf(&report, "%s\n\nNode.js v%s\n", text, NodeVersion)
	// Output that is still queued is flushed by a cleanup, and must come first.
	rt.cleanups = append([]func(){func() { rt.Stderr.WriteNow([]byte(report.String())) }}, rt.cleanups...)
}
