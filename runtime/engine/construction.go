package engine

// new and super() make shaped instances.

import (
	"reflect"

	"github.com/dop251/goja"
)

// constructScript makes an object with a function or class that was written in JavaScript. It returns
// nil, having done nothing, for any other constructor.
func (r *Realm) constructScript(constructor Value, args []Value, newTarget *Object) *Object {
	o := AsObject(constructor)
	if o == nil {
		return nil
	}
	i := implOf(o)
	isClass, class := i.tab == tabs.class, (*classFuncObject)(nil)
	if isClass {
		class = (*classFuncObject)(i.data)
	} else if i.tab.gojas() != tabs.plainFunction {
		return nil
	}
	if newTarget == nil {
		newTarget = o
	}
	f := (*funcObject)(i.data)
	var instance *Object
	if !isClass || !class.derived {
		instance = r.Create(PrototypeFor(newTarget, r.ObjectPrototype))
	} else if f.prg != nil { // it gets its instance from super()
		return nil
	} else if instance = r.constructParent(class, args, newTarget); instance == nil {
		return nil
	}
	if isClass {
		initFields(class, instance)
	}
	if f.prg != nil {
		if returned := AsObject(callScript(f, args, newTarget, instance)); returned != nil {
			return returned
		}
	}
	return instance
}

// constructParent is constructScript for the class that another extends.
func (r *Realm) constructParent(class *classFuncObject, args []Value, newTarget *Object) *Object {
	defer r.Descend()()
	if class.prototype == nil {
		return nil
	}
	return r.constructScript(class.prototype, args, newTarget)
}

type construction struct{ withRealm }

func (c *construction) exec(m *machine) {
	args := m.sp - int(*operand[uint32](c.replaced))
	made := c.realm.constructScript(m.stack[args-1], m.stack[args:m.sp], nil)
	if made == nil {
		c.replaced.exec(m)
		return
	}
	m.stack[args-1], m.sp = made, args
	m.pc++
}

// refInterface is goja's interface for something that can be assigned to.
func refInterface() reflect.Type {
	vm, _ := reflect.TypeFor[goja.Runtime]().FieldByName("vm")
	stack, _ := vm.Type.Elem().FieldByName("refStack")
	return stack.Type.Elem()
}

func setReference() method[func(self, Value)] {
	return methodOf[func(self, Value)](refInterface(), "set")
}

type superCall struct {
	withRealm
	bind method[func(self, Value)]
}

func (c *superCall) exec(m *machine) {
	var made *Object
	args, callee := m.sp-int(*operand[uint32](c.replaced)), implOf(AsObject(m.stack[m.sb-1]))
	if callee.tab == tabs.class {
		made = c.realm.constructParent((*classFuncObject)(callee.data), m.stack[args:m.sp], AsObject(m.newTarget))
	}
	if made == nil {
		c.replaced.exec(m)
		return
	}
	last := len(m.refStack) - 1
	this := m.refStack[last]
	m.refStack[last], m.refStack = iface{}, m.refStack[:last]
	c.bind.on(this)(this.data, made)
	m.sp = args
	initFields((*classFuncObject)(callee.data), made)
	m.push(made)
	m.pc++
}
