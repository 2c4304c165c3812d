package events

import (
	"fmt"
	"math"
	"slices"

	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
)

// capturing is attached to an emitter whose listeners' rejections become error events.
type capturing bool

func (m *Module) defineEmitter() {
	m.Class = m.rt.NewClass(bind.ClassSpec{Name: "EventEmitter", Length: 1, Style: bind.FunctionStyle, Mixin: true, Init: func(this *js.Object, c js.Call) {
		m.rt.Call(js.Get(m.Class.Constructor, "init"), this, c.Argument(0))
	}})
	m.Class.Value("_events", js.Undefined)
	m.Class.Value("_eventsCount", js.Int(0))
	m.Class.Value("_maxListeners", js.Undefined)

	methods := bind.Methods[*js.Object]{Props: m.Class.Props, Find: func(this js.Value) *js.Object { return this.ToObject(m.rt.VM) }}
	methods.Method("setMaxListeners", 1, func(this *js.Object, c js.Call) js.Value {
		js.Set(this, "_maxListeners", js.Num(m.rt.CheckNumberIn(c.Argument(0), "setMaxListeners", 0, math.Inf(1))))
		return this
	})
	methods.Method("getMaxListeners", 0, func(this *js.Object, _ js.Call) js.Value { return m.maxListeners(this) })
	m.emitMethod = methods.Method("emit", 1, func(this *js.Object, c js.Call) js.Value {
		event := c.Argument(0)
		return js.Bool(m.emit(this, event, js.Get(tableOf(this), js.KeyOf(event)), c.Arguments[min(1, len(c.Arguments)):]))
	})
	m.DefineChange(m.Class.Props, "addListener", func(this *js.Object, event, listener js.Value) js.Value { return m.add(this, event, listener, false) })
	m.Class.Alias("on", "addListener")
	m.DefineChange(m.Class.Props, "prependListener", func(this *js.Object, event, listener js.Value) js.Value { return m.add(this, event, listener, true) })
	m.DefineChange(m.Class.Props, "once", func(this *js.Object, event, listener js.Value) js.Value {
		return m.addOnce(this, event, listener, "on")
	})
	m.DefineChange(m.Class.Props, "prependOnceListener", func(this *js.Object, event, listener js.Value) js.Value {
		return m.addOnce(this, event, listener, "prependListener")
	})
	m.DefineChange(m.Class.Props, "removeListener", m.remove)
	m.Class.Alias("off", "removeListener")
	methods.Method("removeAllListeners", 1, m.removeAll)
	methods.Method("listeners", 1, func(this *js.Object, c js.Call) js.Value {
		listeners := listenersOf(this, c.Argument(0))
		for i, listener := range listeners {
			listeners[i] = unwrap(listener)
		}
		return m.rt.NewArray(listeners...)
	})
	methods.Method("rawListeners", 1, func(this *js.Object, c js.Call) js.Value { return m.rt.NewArray(listenersOf(this, c.Argument(0))...) })
	methods.Method("listenerCount", 2, func(this *js.Object, c js.Call) js.Value {
		if only := c.Argument(1); !js.IsNullish(only) {
			return js.Int(len(slices.DeleteFunc(listenersOf(this, c.Argument(0)), func(l js.Value) bool { return !matches(l, only) })))
		}
		return js.Int(count(js.Get(tableOf(this), js.KeyOf(c.Argument(0)))))
	})
	methods.Method("eventNames", 0, func(this *js.Object, _ js.Call) js.Value { return m.rt.NewArray(eventNames(this)...) })
}

// init is EventEmitter.init. The two symbols do nothing but show, so emitters made in Go go without.
func (m *Module) init(c js.Call) js.Value {
	this := c.This.ToObject(m.rt.VM)
	m.InitWith(this, js.AsObject(c.Argument(0)))
	js.Put(this, m.shapeMode, js.False)
	js.Put(this, m.capture, js.Bool(bool(js.State[capturing](this))))
	return js.Undefined
}

// tableOf returns this._events, or nil. An entry is one listener, or an array of several.
func tableOf(emitter *js.Object) *js.Object { return js.AsObject(js.Get(emitter, "_events")) }

func count(entry js.Value) int {
	switch {
	case js.IsFunction(entry):
		return 1
	case js.AsObject(entry) == nil:
		return 0
	}
	return js.Length(js.AsObject(entry))
}

func appendListeners(list []js.Value, entry js.Value) []js.Value {
	switch n := count(entry); {
	case js.IsFunction(entry):
		return append(list, entry)
	case n > cap(list)-len(list):
		return append(list, js.Elements(js.AsObject(entry))...)
	default:
		for i := range n {
			list = append(list, js.At(js.AsObject(entry), i))
		}
		return list
	}
}

func listenersOf(emitter *js.Object, event js.Value) []js.Value {
	return appendListeners(nil, js.Get(tableOf(emitter), js.KeyOf(event)))
}

func eventNames(emitter *js.Object) []js.Value {
	table := tableOf(emitter)
	if table == nil {
		return nil
	}
	return slices.DeleteFunc(append(js.Keys(table, true), js.SymbolKeys(table, true)...), func(event js.Value) bool {
		return js.Get(table, js.KeyOf(event)) == js.Undefined
	})
}

// unwrap returns the listener that once was given, for the wrapper that it made.
func unwrap(listener js.Value) js.Value {
	return js.Or(js.Get(js.AsObject(listener), "listener"), listener)
}

func matches(stored, listener js.Value) bool {
	return js.AsObject(listener) != nil && js.AsObject(stored) == js.AsObject(listener) || unwrap(stored).SameAs(listener)
}

func (m *Module) maxListeners(emitter *js.Object) js.Value {
	return js.Or(js.Get(emitter, "_maxListeners"), js.Num(m.defaultMaxListeners))
}

func isErrorEvent(event js.Value) bool {
	return js.IsString(event) && js.ToString(event) == "error"
}

func (m *Module) emit(this *js.Object, event, entry js.Value, args []js.Value) bool {
	if isErrorEvent(event) {
		if js.Get(tableOf(this), m.errorMonitor) != js.Undefined {
			m.rt.Invoke(this, "emit", append([]js.Value{m.errorMonitor}, args...)...)
			entry = js.Get(tableOf(this), "error")
		}
		if entry == js.Undefined {
			panic(m.unhandled(js.Call{Arguments: args}.Argument(0)))
		}
	}
	if js.IsFunction(entry) {
		m.call(this, entry, event, args)
		return true
	}
	for _, listener := range appendListeners(make([]js.Value, 0, 8), entry) {
		m.call(this, listener, event, args)
	}
	return entry != js.Undefined
}

func (m *Module) unhandled(err js.Value) js.Value {
	if m.rt.InstanceOf(err, m.rt.Intrinsic("Error")) {
		return err
	}
	var shown string
	if m.rt.Try(func() { shown = m.rt.Inspect(err) }) != nil {
		shown = err.String()
	}
	wrapper := m.rt.Error("ERR_UNHANDLED_ERROR", "Unhandled error. (%s)", shown)
	js.Put(wrapper, "context", err)
	return wrapper
}

func (m *Module) call(this *js.Object, listener, event js.Value, args []js.Value) {
	if result := js.AsObject(m.rt.Call(listener, this, args...)); result != nil && m.captures(this) {
		m.captureRejection(this, result, append([]js.Value{event}, args...))
	}
}

func (m *Module) captureRejection(this, result *js.Object, eventAndArgs []js.Value) {
	rejected := func(err js.Value) {
		if handler := js.Get(this, m.rt.SymbolFor("nodejs.rejection")); js.IsFunction(handler) {
			m.rt.Call(handler, this, append([]js.Value{err}, eventAndArgs...)...)
			return
		}
		// An error listener that rejects in its turn must not start a cycle.
		js.Attach(this, capturing(false))
		defer js.Attach(this, capturing(true))
		m.Emit(this, "error", err)
	}
	if ex := m.rt.Try(func() {
		if then := js.Get(result, "then"); js.IsFunction(then) {
			m.rt.Call(then, result, js.Undefined, m.Listener(func(c js.Call) {
				err := c.Argument(0)
				m.rt.NextTick(func() { rejected(err) })
			}))
		}
	}); ex != nil {
		m.Emit(this, "error", ex.Value())
	}
}

func (m *Module) add(this *js.Object, event, given js.Value, first bool) js.Value {
	listener := m.rt.CheckFunction(given, "listener")
	table, key := tableOf(this), js.KeyOf(event)
	if js.Get(table, "newListener") != js.Undefined {
		m.Emit(this, "newListener", event, unwrap(listener))
		table = tableOf(this)
	}
	if table == nil {
		table = m.reset(this)
	}
	entry := js.AsObject(js.Get(table, key))
	if entry == nil {
		js.Set(table, key, listener)
		js.Set(this, "_eventsCount", js.Int(js.Get(this, "_eventsCount").ToInteger()+1))
		return this
	}
	if js.IsFunction(entry) {
		earlier, later := entry, listener
		if first {
			earlier, later = later, earlier
		}
		entry = m.rt.ArrayOf(earlier, later)
		js.Set(table, key, entry)
	} else if first {
		m.rt.Invoke(entry, "unshift", listener)
	} else {
		js.Push(entry, listener)
	}
	if limit := m.maxListeners(this).ToFloat(); limit > 0 && float64(js.Length(entry)) > limit && !js.Get(entry, "warned").ToBoolean() {
		js.Set(entry, "warned", js.True)
		m.warnOfLeak("EventEmitter", "emitter", this, event, js.Length(entry), limit)
	}
	return this
}

func (m *Module) warnOfLeak(class, role string, source *js.Object, event js.Value, listeners int, limit float64) {
	remedy := "emitter"
	if role == "target" {
		remedy = "events"
	}
	name := event.String()
	if js.IsSymbol(event) {
		name = m.rt.Inspect(event)
	}
	warning := m.rt.NewError("Error", fmt.Sprintf(
		"Possible %s memory leak detected. %d %s listeners added to %s. MaxListeners is %s. Use %s.setMaxListeners() to increase limit",
		class, listeners, name, inspect.Depth(m.rt.JS(), source, -1), js.Num(limit), remedy))
	js.Put(warning, "name", js.Str("MaxListenersExceededWarning"))
	js.Put(warning, role, source)
	js.Put(warning, "type", event)
	js.Put(warning, "count", js.Int(listeners))
	if process := m.rt.Builtin("process"); process != nil {
		m.rt.Invoke(process, "emitWarning", warning)
	}
}

func (m *Module) addOnce(this *js.Object, event, given js.Value, method string) js.Value {
	listener := m.rt.CheckFunction(given, "listener")
	var unfired *js.Object
	wrapper := m.rt.NewFunction("bound onceWrapper", 0, func(c js.Call) js.Value {
		wrapper := unfired
		if wrapper == nil {
			return js.Undefined
		}
		unfired = nil
		m.Change(js.Get(this, "removeListener"), this, event, wrapper)
		return m.rt.Call(listener, this, c.Arguments...)
	})
	js.Put(wrapper, "listener", listener)
	unfired = wrapper
	m.Change(js.Get(this, method), this, event, wrapper)
	return this
}

func (m *Module) remove(this *js.Object, event, given js.Value) js.Value {
	listener := m.rt.CheckFunction(given, "listener")
	table, key := tableOf(this), js.KeyOf(event)
	entry := js.AsObject(js.Get(table, key))
	switch {
	case entry == nil:
		return this
	case js.IsFunction(entry):
		if !matches(entry, listener) {
			return this
		}
		removeEntry(this, table, key)
		if js.Get(table, "removeListener") != js.Undefined {
			listener = js.AsObject(unwrap(entry))
		}
	default:
		at := js.Length(entry) - 1
		for at >= 0 && !matches(js.At(entry, at), listener) {
			at--
		}
		if at < 0 {
			return this
		}
		if js.Length(entry) == 2 {
			js.Set(table, key, js.At(entry, 1-at))
		} else {
			js.RemoveAt(entry, at)
		}
	}
	if js.Get(table, "removeListener") != js.Undefined {
		m.Emit(this, "removeListener", event, js.Or(listener, js.Undefined))
	}
	return this
}

// removeEntry, as in Node, leaves a stream the key, since the same few events come and go on it.
func removeEntry(this, table *js.Object, key js.Key) {
	if js.Get(this, "_readableState") != js.Undefined {
		js.Set(table, key, js.Undefined)
	} else {
		js.Delete(table, key)
	}
	js.Set(this, "_eventsCount", js.Int(js.Get(this, "_eventsCount").ToInteger()-1))
}

func (m *Module) reset(this *js.Object) *js.Object {
	table := m.rt.Create(nil)
	js.Set(this, "_events", table)
	js.Set(this, "_eventsCount", js.Int(0))
	return table
}

func (m *Module) removeAll(this *js.Object, c js.Call) js.Value {
	table, event := tableOf(this), c.Argument(0)
	watched := js.Get(table, "removeListener") != js.Undefined
	switch {
	case table == nil:
	case len(c.Arguments) == 0:
		if watched {
			last := js.Str("removeListener")
			for _, name := range append(slices.DeleteFunc(eventNames(this), last.SameAs), last) {
				m.rt.Invoke(this, "removeAllListeners", name)
			}
		}
		m.reset(this)
	case watched:
		for _, listener := range slices.Backward(listenersOf(this, event)) {
			m.rt.Invoke(this, "removeListener", event, listener)
		}
	case js.Get(table, js.KeyOf(event)) != js.Undefined:
		removeEntry(this, table, js.KeyOf(event))
	}
	return this
}

// captures reports whether an emitter handles its listeners' rejections. One whose constructor never
// initialised it follows the present default.
func (m *Module) captures(this *js.Object) bool {
	return bool(js.State[capturing](this)) || m.captureByDefault && !js.HasOwn(this, "_maxListeners")
}
