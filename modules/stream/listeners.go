package stream

import js "github.com/gonode/gonode/runtime/engine"

// Listeners is a set of listeners, on any emitters, that are removed together. Each is given the
// event's first argument.
type Listeners struct {
	m     *Module
	added []listening
}

type listening struct {
	emitter, listener *js.Object
	event             js.Value
}

// Listen returns an empty set of listeners.
func (m *Module) Listen() *Listeners { return &Listeners{m: m} }

func (l *Listeners) add(emitter *js.Object, method, event string, f js.Func) {
	entry := listening{emitter, l.m.rt.NewFunction("", 1, f), l.m.words.Of(event)}
	if l.added == nil {
		l.added = make([]listening, 0, 4)
	}
	l.added = append(l.added, entry)
	l.m.events.Change(js.Get(emitter, method), emitter, entry.event, entry.listener)
}

func firstArgument(f func(js.Value)) js.Func {
	return func(c js.Call) js.Value {
		f(c.Argument(0))
		return js.Undefined
	}
}

// On adds a listener.
func (l *Listeners) On(emitter *js.Object, event string, f func(js.Value)) {
	l.add(emitter, "on", event, firstArgument(f))
}

// Once adds a listener for one time.
func (l *Listeners) Once(emitter *js.Object, event string, f func(js.Value)) {
	l.add(emitter, "once", event, firstArgument(f))
}

// Prepend adds a listener ahead of the others, or after them on an emitter too old to do that.
func (l *Listeners) Prepend(emitter *js.Object, event string, f func(js.Value)) {
	if can(emitter, "prependListener") {
		l.add(emitter, "prependListener", event, firstArgument(f))
		return
	}
	l.On(emitter, event, f)
	table := js.AsObject(js.Get(emitter, "_events"))
	if list := js.Get(table, event); js.IsArray(list) {
		l.m.rt.Invoke(js.AsObject(list), "unshift", l.m.rt.Invoke(js.AsObject(list), "pop"))
	}
}

// Remove removes all the listeners.
func (l *Listeners) Remove() {
	added := l.added
	l.added = nil
	for _, each := range added {
		l.m.events.Change(js.Get(each.emitter, "removeListener"), each.emitter, each.event, each.listener)
	}
}
