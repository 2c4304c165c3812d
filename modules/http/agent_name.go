package http

import js "github.com/gonode/gonode/runtime/engine"

// AgentName is http.Agent.prototype.getName. options may be nil.
func AgentName(options *js.Object) string { return string(appendAgentName(nil, options)) }

func appendAgentName(name []byte, options *js.Object) []byte {
	if name = appendSet(name, js.Get(options, "host")); len(name) == 0 {
		name = append(name, "localhost"...)
	}
	name = appendSet(append(name, ':'), js.Get(options, "port"))
	name = appendSet(append(name, ':'), js.Get(options, "localAddress"))
	if family := js.Get(options, "family"); js.IsNumber(family) && (family.ToFloat() == 4 || family.ToFloat() == 6) {
		name = appendSet(append(name, ':'), family)
	}
	if path := js.Get(options, "socketPath"); path.ToBoolean() {
		name = appendSet(append(name, ':'), path)
	}
	return name
}

// appendSet appends a value's text if it is truthy.
func appendSet(text []byte, v js.Value) []byte {
	switch {
	case !v.ToBoolean():
		return text
	case js.IsNumber(v):
		return js.AppendNumber(text, v)
	}
	return append(text, v.String()...)
}

// getName gives the same string again where it can: each request asks three times.
func (m *Module) getName(c js.Call) js.Value {
	if name := appendAgentName(make([]byte, 0, 64), js.AsObject(c.Argument(0))); string(name) != m.agentName {
		m.agentName = string(name)
	}
	return m.words.Of(m.agentName)
}
