package stream

// The functions that take streams also take those of the readable-stream package, old emitters and
// HTTP messages. So they go by what a value looks like, and not by its Go state.

import js "github.com/gonode/gonode/runtime/engine"

// get returns v?.[key].
func get(v js.Value, key string) js.Value { return js.Get(js.AsObject(v), key) }

func has(v js.Value, key string) bool { return get(v, key).ToBoolean() }

func can(v js.Value, methods ...string) bool {
	for _, method := range methods {
		if !js.IsFunction(get(v, method)) {
			return false
		}
	}
	return true
}

func is(v js.Value, ascii string) bool {
	if !js.IsString(v) {
		return false
	}
	text, _ := js.Contents(js.ToJSString(v))
	return text == ascii
}

func (m *Module) invokeIfPresent(o *js.Object, method string, args ...js.Value) {
	if f := function(js.Get(o, method)); f != nil {
		m.rt.Call(f, o, args...)
	}
}

// inState returns a field of the first side that has it.
func inState(v js.Value, field string) js.Value {
	if found := get(get(v, "_writableState"), field); !js.IsNullish(found) {
		return found
	}
	return coalesce(get(get(v, "_readableState"), field))
}

func coalesce(values ...js.Value) js.Value {
	for _, v := range values {
		if !js.IsNullish(v) {
			return v
		}
	}
	return js.Undefined
}

// IsNodeStream reports whether v looks like a stream of this module's kind.
func IsNodeStream(v js.Value) bool {
	return has(v, "_readableState") || has(v, "_writableState") || can(v, "write", "on") || can(v, "pipe", "on")
}

// hasReadableSide reports whether v looks like a Node stream that can be read, ended or not.
func hasReadableSide(v js.Value) bool {
	state := get(v, "_readableState")
	return can(v, "pipe", "on") && (!has(v, "_writableState") || state.ToBoolean() && get(state, "readable") != js.False)
}

// hasWritableSide reports whether v looks like a Node stream that can be written, ended or not.
func hasWritableSide(v js.Value) bool {
	return can(v, "write", "on") && (!has(v, "_readableState") || get(get(v, "_writableState"), "writable") != js.False)
}

func isDuplex(v js.Value) bool { return has(v, "_readableState") && can(v, "pipe", "on", "write") }

func isWebReadable(v js.Value) bool {
	return can(v, "pipeThrough", "getReader", "cancel") && !IsNodeStream(v)
}

func isWebWritable(v js.Value) bool { return can(v, "getWriter", "abort") && !IsNodeStream(v) }

func isWebPair(v js.Value) bool {
	return js.IsObject(get(v, "readable")) && js.IsObject(get(v, "writable")) && !IsNodeStream(v)
}

func isWeb(v js.Value) bool { return isWebReadable(v) || isWebWritable(v) || isWebPair(v) }

// webSide returns one side of a transform stream, and any other value as it is.
func webSide(v js.Value, side string) js.Value {
	if isWebPair(v) {
		return get(v, side)
	}
	return v
}

func isAsyncIterable(v js.Value) bool {
	return js.IsFunction(js.Get(js.AsObject(v), js.SymAsyncIterator))
}

// IsIterable reports whether for await accepts v.
func IsIterable(v js.Value) bool {
	return js.IsString(v) || isAsyncIterable(v) || js.IsFunction(js.Get(js.AsObject(v), js.SymIterator))
}

func isRequest(v js.Value) bool { return has(v, "setHeader") && can(v, "abort") }

func isServerRequest(v js.Value) bool {
	return js.IsBoolean(get(v, "_consuming")) && js.IsBoolean(get(v, "_dumped")) && get(get(v, "req"), "upgradeOrConnect") == js.Undefined
}

// mark reads one of the registered symbols through which a web stream tells its state.
func (m *Module) mark(v js.Value, name string) js.Value {
	if m.marks[name] == nil {
		m.marks[name] = m.rt.SymbolFor("nodejs.stream." + name)
	}
	return js.Get(js.AsObject(v), m.marks[name])
}

// IsDestroyed is stream.isDestroyed.
func (m *Module) IsDestroyed(v js.Value) bool {
	return has(v, "destroyed") || m.mark(v, "destroyed").ToBoolean() || inState(v, "destroyed").ToBoolean()
}

// readEnded reports whether "end" was emitted. With nearly, it is enough that nothing is left to read.
func readEnded(v js.Value, nearly bool) bool {
	return sideEnded(get(v, "_readableState"), "endEmitted", nearly)
}

// writeEnded reports whether all that was written has been taken.
func writeEnded(v js.Value) bool {
	return get(v, "writableFinished") == js.True || sideEnded(get(v, "_writableState"), "finished", true)
}

func sideEnded(state js.Value, field string, nearly bool) bool {
	return !has(state, "errored") && (has(state, field) || nearly && get(state, "ended") == js.True && !has(state, "length"))
}

// isReadable is stream.isReadable, which gives null for what is no stream.
func (m *Module) isReadable(v js.Value) js.Value {
	return m.isOpen(v, "readable", func() bool { return hasReadableSide(v) && !readEnded(v, false) })
}

// isWritable is stream.isWritable.
func (m *Module) isWritable(v js.Value) js.Value {
	return m.isOpen(v, "writable", func() bool {
		return hasWritableSide(v) && get(v, "writableEnded") != js.True && !sideEnded(get(v, "_writableState"), "ended", false)
	})
}

func (m *Module) isOpen(v js.Value, side string, open func() bool) js.Value {
	if marked := m.mark(v, side); !js.IsNullish(marked) {
		return marked
	}
	if !js.IsBoolean(get(v, side)) {
		return js.Null
	}
	return js.Bool(has(v, side) && !m.IsDestroyed(v) && open())
}

// IsReadable is stream.isReadable.
func (m *Module) IsReadable(v js.Value) bool { return m.isReadable(v).ToBoolean() }

// IsWritable is stream.isWritable.
func (m *Module) IsWritable(v js.Value) bool { return m.isWritable(v).ToBoolean() }

// IsDisturbed is stream.isDisturbed.
func (m *Module) IsDisturbed(v js.Value) bool {
	return coalesce(m.mark(v, "disturbed"), js.Bool(has(v, "readableDidRead") || has(v, "readableAborted"))).ToBoolean()
}

// IsErrored is stream.isErrored.
func (m *Module) IsErrored(v js.Value) bool {
	return coalesce(m.mark(v, "errored"), get(v, "readableErrored"), get(v, "writableErrored"), inState(v, "errorEmitted"), inState(v, "errored")).ToBoolean()
}

// Destroy tears down anything that looks like a stream. With a nil err, one that is unfinished
// gets an AbortError.
func (m *Module) Destroy(v, err js.Value) {
	o := js.AsObject(v)
	if o == nil || IsNodeStream(o) && m.IsDestroyed(o) {
		return
	}
	if err == nil && (!IsNodeStream(o) || m.IsReadable(o) || m.IsWritable(o)) {
		err = m.rt.AbortError(nil)
	}
	switch request := js.Get(o, "req"); {
	case isServerRequest(o):
		js.Set(o, "socket", js.Null) // the connection lives on, to carry the response
		m.rt.Invoke(o, "destroy", js.Or(err, js.Null))
	case isRequest(o):
		m.rt.Invoke(o, "abort")
	case isRequest(request):
		m.rt.Invoke(js.AsObject(request), "abort")
	case can(o, "destroy"):
		m.rt.Invoke(o, "destroy", js.Or(err, js.Null))
	case can(o, "close"):
		m.rt.Invoke(o, "close")
	default:
		m.rt.NextTick(func() {
			if err != nil {
				m.events.Emit(o, "error", err)
			}
			m.events.Emit(o, "close")
		})
	}
	if !has(o, "destroyed") {
		js.Set(o, m.rt.SymbolFor("nodejs.stream.destroyed"), js.True)
	}
}
