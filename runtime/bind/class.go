package bind

import (
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
)

// A Style is one of the three ways in which Node writes its classes.
type Style uint8

const (
	// ClassSyntax needs new, and its methods are not enumerable.
	ClassSyntax Style = iota
	// FunctionStyle also works without new, both as Socket(options) and as Socket.call(this), and
	// its methods are enumerable.
	FunctionStyle
	// WebStyle needs new, and has enumerable methods and a Symbol.toStringTag.
	WebStyle
)

// A ClassSpec describes a class.
type ClassSpec struct {
	Name   string
	Length int
	Style  Style
	// Extends is the parent's constructor, or nil. Init itself does the parent's initialising.
	Extends *js.Object
	// Mixin lets a FunctionStyle constructor initialise any object that it is called on, and not only
	// an instance.
	Mixin bool
	// Init initialises an instance. When it is nil, scripts get ERR_ILLEGAL_CONSTRUCTOR.
	Init func(this *js.Object, c js.Call)
}

// A Class is a constructor and its prototype. Its own Props add to the prototype.
type Class struct {
	Props
	Constructor *js.Object
	Prototype   *js.Object
	// Static adds to the constructor.
	Static Props
}

// NewClass returns a class that scripts can extend and patch as they do Node's.
func (r *Realm) NewClass(spec ClassSpec) *Class {
	class := &Class{Prototype: r.NewObject()}
	construct := func(args []js.Value, newTarget *js.Object) *js.Object {
		if spec.Init == nil {
			panic(r.TypeError("ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor"))
		}
		proto := js.AsObject(js.Get(newTarget, "prototype"))
		if proto == nil {
			proto = class.Prototype
		}
		this := r.Create(proto)
		spec.Init(this, js.Call{This: this, Arguments: args})
		return this
	}
	call := func(c js.Call) js.Value {
		if spec.Style != FunctionStyle {
			r.Throwf("TypeError", "Class constructor %s cannot be invoked without 'new'", spec.Name)
		}
		if spec.Init == nil || js.AsObject(c.This) == nil || !spec.Mixin && !r.InstanceOf(c.This, class.Constructor) {
			return construct(c.Arguments, class.Constructor)
		}
		spec.Init(js.AsObject(c.This), c)
		return js.Undefined
	}
	class.Constructor = r.NewConstructor(spec.Name, spec.Length, call, construct)
	class.Props, class.Static = r.On(class.Prototype), r.On(class.Constructor)

	var prototypeAttributes js.Attributes
	switch spec.Style {
	case ClassSyntax:
		class.Props, class.Static = class.With(js.Hidden), class.Static.With(js.Hidden)
	case FunctionStyle:
		prototypeAttributes = js.Writable
	case WebStyle:
		class.Tag(spec.Name)
	}
	if spec.Style != FunctionStyle {
		js.Attach(class.Constructor, js.NativeClass(true))
	}
	js.Define(class.Constructor, "prototype", class.Prototype, prototypeAttributes)
	js.Define(class.Prototype, "constructor", class.Constructor, js.Hidden)
	if spec.Extends != nil {
		js.SetPrototype(class.Constructor, spec.Extends)
		js.SetPrototype(class.Prototype, js.AsObject(js.Get(spec.Extends, "prototype")))
	}
	return class
}

// New returns an instance that is not initialised, for Go code to fill in.
func (c *Class) New() *js.Object { return c.realm.Create(c.Prototype) }

// InspectAs makes util.inspect show an instance as its constructor's name and these properties,
// which are normally accessors on the prototype.
func (c *Class) InspectAs(properties ...string) {
	r := c.realm
	c.SymbolMethod(inspect.Custom(r.Realm), 2, func(call js.Call) js.Value {
		this, shown := call.This.ToObject(r.VM), r.NewObject()
		for _, property := range properties {
			js.Put(shown, property, js.Get(this, property))
		}
		return inspect.Labelled(r.Realm, call, js.Get(js.AsObject(js.Get(this, "constructor")), "name").String(), shown)
	})
}
