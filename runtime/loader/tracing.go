package loader

import js "github.com/gonode/gonode/runtime/engine"

var (
	requireTraceShape = js.NewShape("parentFilename", "id")
	importTraceShape  = js.NewShape("parentURL", "url")
)

// tracing returns a tracing channel of node:diagnostics_channel, or nil if it has no subscribers.
func (l *Loader) tracing(name string) *js.Object {
	diagnostics := l.host.Loaded("diagnostics_channel")
	if diagnostics == nil {
		return nil
	}
	if l.channels[name] == nil {
		l.channels[name] = js.AsObject(l.Invoke(diagnostics, "tracingChannel", js.Str(name)))
	}
	if !js.Get(l.channels[name], "hasSubscribers").ToBoolean() {
		return nil
	}
	return l.channels[name]
}

func (l *Loader) trace(channel *js.Object, method string, work func() js.Value, context *js.Object) js.Value {
	return l.Invoke(channel, method, l.NewFunction("", 0, func(js.Call) js.Value { return work() }), context)
}
