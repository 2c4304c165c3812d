package engine

// goja makes the properties of its own built-ins from a template, at first touch. Borrowing that
// gives lazy properties that scripts cannot tell from ordinary ones.

import (
	"maps"

	"github.com/dop251/goja"
)

func templatedOf(o *Object) *templatedObject {
	switch i := implOf(o); i.tab.gojas() {
	case tabs.templated, tabs.templatedFunction, tabs.templatedArray:
		return (*templatedObject)(i.data)
	}
	return nil
}

// NewLazyObject is Create for an object that is to have Lazy properties, such as a module's exports.
func (r *Realm) NewLazyObject(proto *Object) *Object {
	all := new(struct {
		Object
		impl     templatedObject
		template objectTemplate
	})
	all.template.props = map[name]func(*goja.Runtime) Value{}
	all.impl.tmpl, all.impl.protoMaterialised, all.impl.propNames = &all.template, true, []name{}
	r.templates[&all.template] = true
	return r.adopt(&all.Object, &all.impl.baseObject, tabs.templated, "Object", proto)
}

// Lazy makes a property, with an ASCII name, whose value is made once, when it is first needed. On
// the global object, most built-ins and a NewLazyObject it looks like a data property from the
// start. Elsewhere it is an accessor until it is first used.
func (r *Realm) Lazy(o *Object, key string, a Attributes, create func() Value) {
	t := templatedOf(o)
	if t == nil {
		r.lazyAccessor(o, key, a, create)
		return
	}
	r.ownTemplate(t)
	if _, known := t.tmpl.props[name(key)]; !known && t.values[name(key)] == nil {
		t.propNames = append(t.propNames, name(key))
	}
	delete(t.values, name(key))
	r.epoch++
	var value Value
	t.tmpl.props[name(key)] = func(*goja.Runtime) Value {
		if value == nil {
			value = create()
		}
		return storedForm(value, a)
	}
}

// isPending reports whether the object has a property that has yet to be made.
func (t *templatedObject) isPending(key name) bool {
	_, made := t.values[key]
	return !made && t.tmpl.props[key] != nil
}

// ownTemplate gives an object a template that can be changed. goja's own are shared by all runtimes.
func (r *Realm) ownTemplate(t *templatedObject) *objectTemplate {
	if !r.templates[t.tmpl] {
		own := *t.tmpl
		own.props = maps.Clone(own.props)
		t.tmpl, r.templates[&own] = &own, true
		if t.propNames == nil {
			t.propNames = append(t.propNames, own.propNames...)
		}
	}
	return t.tmpl
}

func (r *Realm) lazyAccessor(o *Object, key string, a Attributes, create func() Value) {
	var value Value
	DefineProperty(o, key, Property{
		Attributes: a | Configurable,
		Getter: r.NewFunction("get "+key, 0, func(Call) Value {
			if value == nil {
				value = create()
				_ = r.Try(func() { Define(o, key, value, a) }) // a frozen object keeps the accessor
			}
			return value
		}),
		Setter: r.NewFunction("set "+key, 1, func(c Call) Value {
			Define(c.This.ToObject(r.VM), key, c.Argument(0), a)
			return Undefined
		}),
	})
}
