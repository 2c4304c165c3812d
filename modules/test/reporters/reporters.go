// Package reporters is node:test/reporters, which turn the events of a run into text.
package reporters

import (
	"strings"

	"github.com/gonode/gonode/modules/console"
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
)

// A Reporter returns the text for each event of a run, and then for a call with no kind at its end.
type Reporter func(kind string, data *js.Object) string

// New returns the reporter that has a name, or nil. If it is for standard output, it may use colours.
func New(rt *runtime.Runtime, name string, forStdout bool) Reporter {
	p := &printer{rt: rt, colors: forStdout && console.OutputHasColors(rt, &rt.Stdout)}
	var report func(kind string, e event) string
	switch name {
	case "spec":
		report = p.spec
	case "dot":
		report = p.dot
	case "tap":
		report = p.tap
	case "junit":
		report = (&junit{printer: p, open: []*element{{tag: "testsuites"}}}).report
	default:
		return nil
	}
	return func(kind string, data *js.Object) string { return report(kind, event{data}) }
}

// Exports returns the exports of node:test/reporters. Each makes a Transform, and pipes to it the events that it is given.
func Exports(rt *runtime.Runtime) js.Value {
	exports := rt.NewExports()
	for _, name := range []string{"dot", "junit", "spec", "tap"} {
		create := func(args []js.Value, _ *js.Object) *js.Object {
			transform := newTransform(rt, New(rt, name, true))
			if source := (js.Call{Arguments: args}).Argument(0); js.Has(js.AsObject(source), js.SymAsyncIterator) {
				rt.Invoke(rt.Require("stream"), "pipeline", source, transform, rt.NewFunction("", 0, func(js.Call) js.Value { return js.Undefined }))
			}
			return transform
		}
		exports.Value(name, rt.NewConstructor(name, 1, func(c js.Call) js.Value { return create(c.Arguments, nil) }, create))
	}
	return exports.Object
}

func newTransform(rt *runtime.Runtime, report Reporter) *js.Object {
	options := rt.On(rt.NewObject())
	options.Value("writableObjectMode", js.True)
	options.Value("encoding", js.Str("utf8"))
	options.Method("transform", 3, func(c js.Call) js.Value {
		item := js.AsObject(c.Argument(0))
		return rt.Call(c.Argument(2), js.Undefined, js.Null, js.Str(report(js.Get(item, "type").String(), js.AsObject(js.Get(item, "data")))))
	})
	options.Method("flush", 1, func(c js.Call) js.Value {
		return rt.Call(c.Argument(0), js.Undefined, js.Null, js.Str(report("", nil)))
	})
	return rt.Construct(js.Get(rt.Require("stream"), "Transform"), options.Object)
}

// An event is the data of one, which may be nil.
type event struct{ data *js.Object }

func (e event) get(name string) js.Value    { return js.Get(e.data, name) }
func (e event) text(name string) string     { return e.get(name).String() }
func (e event) has(name string) bool        { return e.get(name) != js.Undefined }
func (e event) detail(name string) js.Value { return js.Get(js.AsObject(e.get("details")), name) }
func (e event) err() *js.Object             { return js.AsObject(e.detail("error")) }
func (e event) indent(step string) string   { return strings.Repeat(step, js.ToLength(e.get("nesting"))) }

// A printer is the state of the reporters that write as events come.
type printer struct {
	rt      *runtime.Runtime
	colors  bool
	started []event // those that have not been shown
	failed  []event
	written int
}

func (p *printer) inspect(v js.Value, colors bool) string {
	options := inspect.Defaults(p.rt.JS())
	options.Colors, options.BreakLength = colors, inspect.Unlimited
	return options.Inspect(p.rt.JS(), v)
}
