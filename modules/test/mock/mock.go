// Package mock is the mocking of node:test: functions, methods, properties, modules and timers.
package mock

import (
	"slices"

	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Module is one runtime's classes.
type Module struct {
	rt                                         *runtime.Runtime
	tracker, function, property, module, clock *bind.Class
}

// Of returns a runtime's classes.
func Of(rt *runtime.Runtime) *Module { return runtime.Use(rt, (*Module).load) }

// A Tracker is the state of a MockTracker.
type Tracker struct {
	*Module
	mocks  []*double
	timers *js.Object
}

// NewTracker returns a MockTracker.
func (m *Module) NewTracker() *js.Object { return js.Attach(m.tracker.New(), &Tracker{Module: m}) }

// Reset restores all that was mocked, and forgets it.
func (t *Tracker) Reset() {
	if t.restoreAll(); t.timers != nil {
		js.State[*clock](t.timers).reset()
	}
	t.mocks = nil
}

func (t *Tracker) restoreAll() {
	for _, d := range slices.Backward(t.mocks) {
		d.restore()
	}
}

// A double stands in for a function or a property's value, and records its uses.
type double struct {
	current js.Value
	once    map[int]js.Value // by the number of the use
	uses    []js.Value
	restore func()
	changed func(js.Value) // may be nil
}

func (d *double) next() js.Value {
	if special, found := d.once[len(d.uses)]; found {
		delete(d.once, len(d.uses))
		return special
	}
	return d.current
}

func (m *Module) load(rt *runtime.Runtime) {
	m.rt = rt
	m.function = m.defineDouble("MockFunctionContext", "calls", "callCount", "resetCalls", "onCall", func(v js.Value) { rt.CheckFunction(v, "implementation") })
	m.property = m.defineDouble("MockPropertyContext", "accesses", "accessCount", "resetAccesses", "onAccess", func(js.Value) {})
	m.defineClock()
	m.tracker = rt.NewClass(bind.ClassSpec{Name: "MockTracker"})
	methods := bind.MethodsOf[*Tracker](m.tracker.Props, "MockTracker")
	methods.Getter("timers", func(t *Tracker) js.Value {
		if t.timers == nil {
			t.timers = js.Attach(m.clock.New(), &clock{rt: rt})
		}
		return t.timers
	})
	methods.Method("fn", 0, func(t *Tracker, c js.Call) js.Value {
		functions, options := splitOptions(c.Arguments, 2)
		original := rt.CheckFunction(js.Or(functions.Argument(0), js.AsObject(rt.Call(rt.Intrinsic("Function"), js.Undefined))), "original")
		proxy, d := t.wrap(original, functions.Argument(1), options)
		d.restore = func() { d.current = original }
		return proxy
	})
	for _, name := range []string{"method", "getter", "setter"} {
		methods.Method(name, 2, func(t *Tracker, c js.Call) js.Value { return t.method(name, c) })
	}
	methods.Method("property", 3, (*Tracker).mockProperty)
	if rt.Flags.Has("experimental-test-module-mocks") {
		m.module = rt.NewClass(bind.ClassSpec{Name: "MockModuleContext"})
		bind.MethodsOf[*double](m.module.Props, "MockModuleContext").Void("restore", 0, func(d *double, _ js.Call) { d.restore() })
		methods.Method("module", 1, (*Tracker).mockModule)
	}
	methods.Void("reset", 0, func(t *Tracker, _ js.Call) { t.Reset() })
	methods.Void("restoreAll", 0, func(t *Tracker, _ js.Call) { t.restoreAll() })
}

func (m *Module) defineDouble(name, uses, count, reset, position string, check func(js.Value)) *bind.Class {
	class := m.rt.NewClass(bind.ClassSpec{Name: name})
	methods := bind.MethodsOf[*double](class.Props, name)
	methods.Getter(uses, func(d *double) js.Value { return m.rt.NewArray(slices.Clone(d.uses)...) })
	methods.Method(count, 0, func(d *double, _ js.Call) js.Value { return js.Int(len(d.uses)) })
	methods.Void("mockImplementation", 1, func(d *double, c js.Call) {
		check(c.Argument(0))
		if d.current = c.Argument(0); d.changed != nil {
			d.changed(d.current)
		}
	})
	methods.Void("mockImplementationOnce", 2, func(d *double, c js.Call) {
		check(c.Argument(0))
		d.once[m.rt.CheckInteger(js.Or(c.Argument(1), js.Int(len(d.uses))), position, len(d.uses), js.MaxSafeInteger)] = c.Argument(0)
	})
	methods.Void(reset, 0, func(d *double, _ js.Call) { d.uses = nil })
	methods.Void("restore", 0, func(d *double, _ js.Call) { d.restore() })
	return class
}

// splitOptions parts the options from up to some functions before them.
func splitOptions(args []js.Value, most int) (functions js.Call, options js.Value) {
	if at := slices.IndexFunc(args, js.IsObject); at >= 0 && at < most {
		most = at
	}
	return js.Call{Arguments: args[:min(most, len(args))]}, js.Call{Arguments: args}.Argument(most)
}

var (
	callShape   = js.NewShape("arguments", "error", "result", "stack", "target", "this")
	accessShape = js.NewShape("type", "value", "stack")
)

// wrap returns a proxy of a function, which records its calls and has the property mock.
func (t *Tracker) wrap(original *js.Object, implementation, options js.Value) (*js.Object, *double) {
	rt := t.rt
	d := &double{current: rt.CheckFunction(js.Or(implementation, original), "implementation"), once: map[int]js.Value{}}
	times := js.MaxSafeInteger
	if given := js.Get(rt.CheckOptions(options, "options"), "times"); given != js.Undefined && given.String() != "Infinity" {
		times = rt.CheckInteger(given, "options.times", 1, js.MaxSafeInteger)
	}
	context, traps := js.Attach(t.function.New(), d), rt.On(rt.Create(nil))
	record := func(args, target, this js.Value, run func(function js.Value) js.Value) js.Value {
		function, result, failure := d.next(), js.Undefined, js.Undefined
		if len(d.uses)+1 == times {
			d.restore()
		}
		thrown := rt.Try(func() { result = run(function) })
		if thrown != nil {
			failure = thrown.Value()
		}
		if this == nil {
			this = result
		}
		d.uses = append(d.uses, rt.Build(nil, callShape, args, failure, result, rt.NewError("Error", ""), target, this))
		if thrown != nil {
			panic(thrown)
		}
		return result
	}
	traps.Method("apply", 3, func(c js.Call) js.Value {
		this, args := c.Argument(1), js.AsObject(c.Argument(2))
		return record(args, js.Undefined, this, func(function js.Value) js.Value { return rt.Call(function, this, js.Elements(args)...) })
	})
	traps.Method("construct", 3, func(c js.Call) js.Value {
		args, newTarget := js.AsObject(c.Argument(1)), js.AsObject(c.Argument(2))
		return record(args, original, nil, func(function js.Value) js.Value { return rt.ConstructAs(function, newTarget, js.Elements(args)...) })
	})
	traps.Method("get", 3, func(c js.Call) js.Value {
		if c.Argument(1).StrictEquals(js.Str("mock")) {
			return context
		}
		return rt.Call(rt.Intrinsic("Reflect.get"), js.Undefined, c.Arguments...)
	})
	t.mocks = append(t.mocks, d)
	return rt.Construct(rt.Intrinsic("Proxy"), original, traps.Object), d
}

// find returns a property that an object has or inherits, and how to put things back as they are.
func (m *Module) find(c js.Call, objectName, keyName string) (o *js.Object, key js.Key, p js.Property, restore func()) {
	if o = js.AsObject(c.Argument(0)); o == nil {
		panic(m.rt.InvalidArgType(objectName, c.Argument(0), "Object"))
	}
	if !js.IsString(c.Argument(1)) && !js.IsSymbol(c.Argument(1)) {
		panic(m.rt.InvalidArgType(keyName, c.Argument(1), "string", "symbol"))
	}
	key = js.KeyOf(c.Argument(1))
	for holder := o; holder != nil; holder = holder.Prototype() {
		if found, ok := js.Own(holder, key); ok && holder == o {
			return o, key, found, func() { js.DefineProperty(o, key, found) }
		} else if ok {
			found.Attributes |= js.Configurable
			return o, key, found, func() { js.DefineProperty(o, key, found) } // as on Node, it stays an own property
		}
	}
	return o, key, p, nil
}

// method mocks a "method", a "getter" or a "setter".
func (t *Tracker) method(part string, c js.Call) js.Value {
	rt := t.rt
	o, key, p, restore := t.find(c, "object", "methodName")
	functions, given := splitOptions(js.Rest(c, 2), 1)
	options := rt.CheckOptions(given, "options")
	getter, setter := rt.BoolOption(options, "getter", part == "getter"), rt.BoolOption(options, "setter", part == "setter")
	original := js.Or(p.Value, js.Undefined)
	switch {
	case getter && setter:
		panic(rt.InvalidArgValue("options.setter", js.True, "cannot be used with 'options.getter'"))
	case part == "getter" && !getter || part == "setter" && !setter:
		panic(rt.InvalidArgValue("options."+part, js.False, "cannot be false"))
	case getter:
		original = js.Or(p.Getter, js.Undefined)
	case setter:
		original = js.Or(p.Setter, js.Undefined)
	}
	if !js.IsFunction(original) {
		panic(rt.InvalidArgValue("methodName", original, "must be a method"))
	}
	proxy, d := t.wrap(js.AsObject(original), functions.Argument(0), given)
	switch d.restore = restore; {
	case getter:
		p.Getter = proxy
	case setter:
		p.Setter = proxy
	default:
		p.Value = proxy
	}
	js.DefineProperty(o, key, p)
	return proxy
}

func (t *Tracker) mockProperty(c js.Call) js.Value {
	rt, name := t.rt, c.Argument(1)
	o, key, p, restore := t.find(c, "object", "propertyName")
	if restore == nil {
		panic(rt.InvalidArgValue("propertyName", name, "is not a property of the object"))
	}
	d := &double{current: js.Get(o, key), once: map[int]js.Value{}, restore: restore}
	if len(c.Arguments) > 2 {
		d.current = c.Argument(2)
	}
	access := func(kind string, value js.Value) js.Value {
		d.uses = append(d.uses, rt.Build(nil, accessShape, js.Str(kind), value, rt.NewError("Error", "")))
		return value
	}
	d.changed = func(value js.Value) { access("set", value) }
	js.DefineProperty(o, key, js.Property{
		Attributes: p.Attributes &^ js.Writable,
		Getter:     rt.NewFunction("get", 0, func(js.Call) js.Value { return access("get", d.next()) }),
		Setter: rt.NewFunction("set", 1, func(c js.Call) js.Value {
			if p.Value != nil && p.Attributes&js.Writable == 0 {
				panic(rt.InvalidArgValue("propertyName", name, "cannot be set"))
			}
			d.current = access("set", c.Argument(0))
			return js.Undefined
		}),
	})
	t.mocks = append(t.mocks, d)
	view := rt.Create(o)
	js.Define(view, "mock", js.Attach(t.property.New(), d), js.Hidden)
	return view
}
