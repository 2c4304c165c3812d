package engine

// This file mends ArrayBuffer and the views on it: a size that cannot be had is a RangeError, a
// buffer can be resizable, and a SharedArrayBuffer is not taken for one.

import (
	"slices"
	"strings"
	"weak"
)

// ToIndex converts to an integer from 0 to MaxSafeInteger, or throws a RangeError that ends with the value.
func (r *Realm) ToIndex(v Value, problem string) int {
	n := ToInteger(v)
	if n < 0 || n > MaxSafeInteger {
		r.Throwf("RangeError", "%s: %s", problem, Describe(v))
	}
	return int(n)
}

// resizable is attached to a buffer that has a maxByteLength. It has all of that memory from the
// start, so a view that goja is in the middle of using never points outside it.
type resizable struct {
	memory []byte
	views  []resizableView
}

// A resizableView is as a view was asked for, in bytes. A length of -1 follows the buffer's.
type resizableView struct {
	object         weak.Pointer[Object]
	offset, length int
}

func (z *resizable) resize(buffer *arrayBufferObject, size int) {
	clear(z.memory[min(size, len(buffer.data)):len(buffer.data)])
	buffer.data = z.memory[:size]
	z.views = slices.DeleteFunc(z.views, func(view resizableView) bool { return !view.fit(size) })
}

// fit gives a view what the buffer has for it, and reports whether the view is still alive.
func (v resizableView) fit(size int) bool {
	if v.length < 0 {
		v.length = size - v.offset
	}
	if v.length < 0 || v.offset+v.length > size {
		v.offset, v.length = 0, 0
	}
	o := v.object.Value()
	if o == nil {
		return false
	}
	if a := typedArrayOf(o); a != nil {
		a.offset, a.length = v.offset/a.elemSize, v.length/a.elemSize
	} else {
		view := (*dataViewObject)(implOf(o).data)
		view.byteOffset, view.byteLen = v.offset, v.length
	}
	return true
}

// constructBuffer does what the constructors of ArrayBuffer and SharedArrayBuffer have in common.
func (r *Realm) constructBuffer(c Call, proto func() *Object) *Object {
	size, limit := r.ToIndex(c.Argument(0), "Invalid array buffer length"), -1
	if given := Get(AsObject(c.Argument(1)), "maxByteLength"); given != Undefined {
		if limit = r.ToIndex(given, "Invalid array buffer max length"); limit < size {
			r.Throwf("RangeError", "Invalid array buffer max length")
		}
	}
	inherited := proto()
	memory := r.Allocate(max(size, limit))
	buffer := r.NewArrayBuffer(memory[:size])
	if baseOf(buffer).prototype = inherited; limit >= 0 {
		Attach(buffer, &resizable{memory: memory})
	}
	return buffer
}

// defineResizing gives a prototype what tells and changes the size of its buffers.
func (r *Realm) defineResizing(proto *Object, flag, method string, receiver func(this Value, method string) *arrayBufferObject) {
	DefineGetter(r, proto, "byteLength", func(c Call) Value { return Int(len(receiver(c.This, "byteLength").data)) })
	DefineGetter(r, proto, flag, func(c Call) Value { return Bool(State[*resizable](receiver(c.This, flag).val) != nil) })
	DefineGetter(r, proto, "maxByteLength", func(c Call) Value {
		buffer := receiver(c.This, "maxByteLength")
		if z := State[*resizable](c.This); z != nil && !buffer.detached {
			return Int(len(z.memory))
		}
		return Int(len(buffer.data))
	})
	DefineMethod(r, proto, method, 1, func(c Call) Value {
		buffer, z := receiver(c.This, method), State[*resizable](c.This)
		if z == nil {
			r.Incompatible(c.This, "ArrayBuffer.prototype."+method)
		}
		size := r.ToIndex(c.Argument(0), "Invalid length")
		if buffer.detached {
			r.Throwf("TypeError", "Cannot perform ArrayBuffer.prototype.%s on a detached ArrayBuffer", method)
		}
		if size > len(z.memory) || size < len(buffer.data) && SharedOf(c.This) != nil {
			r.Throwf("RangeError", "ArrayBuffer.prototype.%s: Invalid length parameter", method)
		}
		z.resize(buffer, size)
		return Undefined
	})
}

func (r *Realm) mendBuffers() {
	r.mendGlobal("ArrayBuffer", r.mendArrayBuffer)
	for _, view := range [...]struct {
		class string
		size  int
	}{
		{"DataView", 1}, {"Int8Array", 1}, {"Uint8Array", 1}, {"Uint8ClampedArray", 1}, {"Int16Array", 2}, {"Uint16Array", 2}, {"Float16Array", 2},
		{"Int32Array", 4}, {"Uint32Array", 4}, {"Float32Array", 4}, {"Float64Array", 8}, {"BigInt64Array", 8}, {"BigUint64Array", 8},
	} {
		r.mendGlobal(view.class, func(class *Object) { r.mendView(class, view.size) })
	}
}

func (r *Realm) mendArrayBuffer(class *Object) {
	proto := AsObject(Get(class, "prototype"))
	*constructorSlot(class) = func(args []Value, newTarget *Object) *Object {
		return r.constructBuffer(Call{Arguments: args}, func() *Object { return PrototypeFor(newTarget, proto) })
	}
	receiver := func(this Value, method string) *arrayBufferObject {
		if bufferOf(this) == nil || SharedOf(this) != nil {
			r.Incompatible(this, "ArrayBuffer.prototype."+method)
		}
		return bufferOf(this)
	}
	r.defineResizing(proto, "resizable", "resize", receiver)
	DefineGetter(r, proto, "detached", func(c Call) Value { return Bool(receiver(c.This, "detached").detached) })
	override(proto, "slice", func(c Call, slice Func) Value {
		receiver(c.This, "slice")
		return slice(c)
	})
	for _, method := range [...]string{"transfer", "transferToFixedLength"} {
		override(proto, method, func(c Call, transfer Func) Value {
			size := len(receiver(c.This, method).data)
			if c.Argument(0) != Undefined {
				size = r.ToIndex(c.Argument(0), "Invalid array buffer length")
				r.checkAllocation(size)
			}
			if State[Pinned](c.This) {
				r.Throwf("TypeError", "ArrayBuffer is not detachable and could not be cloned.")
			}
			z := State[*resizable](c.This)
			if z == nil || method != "transfer" || IsDetached(c.This) {
				return transfer(Call{This: c.This, Arguments: []Value{Int(size)}})
			}
			options := r.NewObject()
			Put(options, "maxByteLength", Int(len(z.memory)))
			moved := r.Construct(class, Int(size), options)
			copy(bufferOf(moved).data, Detach(AsObject(c.This)))
			return moved
		})
	}
}

// Pinned is attached to an ArrayBuffer that scripts must not detach.
type Pinned bool

// mendTypedArrays refuses a view whose buffer has shrunk from under it, which goja takes for an empty one.
func (r *Realm) mendTypedArrays(proto *Object) {
	length, _ := Own(proto, "length")
	r.typedLength = length.Getter
	for method := range strings.FieldsSeq("at copyWithin entries every fill filter find findIndex findLast findLastIndex forEach includes " +
		"indexOf join keys lastIndexOf map reduce reduceRight reverse set slice some sort toLocaleString toReversed toSorted values with") {
		override(proto, method, func(c Call, original Func) Value {
			view := State[*resizableView](c.This)
			if view == nil {
				return original(c)
			}
			if method == "with" { // goja reads the length before a conversion that may change it
				c.Arguments = []Value{Num(ToInteger(c.Argument(0))), ToPrimitive(c.Argument(1), "number")}
			}
			if view.offset+max(view.length, 0) > len(typedArrayOf(c.This).viewedArrayBuf.data) {
				r.Throwf("TypeError", "Cannot perform %%TypedArray%%.prototype.%s on a detached ArrayBuffer", method)
			}
			return original(c)
		})
	}
	r.guardMethods(proto)
}

// lockTypedArray is Object.freeze or Object.seal. V8 locks the named properties before it refuses the elements.
func (r *Realm) lockTypedArray(o *Object, method string) Value {
	if State[*resizableView](o) != nil {
		r.Throwf("TypeError", "Cannot %s", method)
	}
	filled(o).extensible = false
	for _, key := range AppendKeys(nil, o, WithHidden|WithSymbols|WithoutIndexes) {
		p, _ := Own(o, key)
		if p.Attributes &^= Configurable; method == "freeze" {
			p.Attributes &^= Writable
		}
		DefineProperty(o, key, p)
	}
	if TypedArrayLength(o) > 0 {
		r.Throwf("TypeError", "Cannot %s array buffer views with elements", method)
	}
	return o
}

func (r *Realm) mendView(class *Object, elementSize int) {
	r.Intrinsic("ArrayBuffer") // which a script can reach through a view
	isTyped := class != r.intrinsics["DataView"]
	if isTyped && r.intrinsics["TypedArray"] == nil {
		r.intrinsics["TypedArray"] = class.Prototype()
		r.mendTypedArrays(r.Intrinsic("TypedArray.prototype"))
	}
	slot := constructorSlot(class)
	construct := *slot
	*slot = func(args []Value, newTarget *Object) *Object {
		c := Call{Arguments: args}
		first, count := c.Argument(0), claimedLength(c.Argument(0))
		if AsObject(first) == nil && isTyped {
			count = r.ToIndex(first, "Invalid typed array length")
		}
		r.checkAllocation(count * elementSize)
		z := State[*resizable](first)
		if z == nil {
			return construct(args, newTarget)
		}
		tracks := c.Argument(2) == Undefined
		if tracks && elementSize > 1 { // the buffer's length need not be a multiple of the element's
			args = []Value{first, c.Argument(1), Int(0)}
		}
		o := construct(args, newTarget)
		view := resizableView{object: weak.Make(o)}
		if _, view.offset, view.length = viewOf(o); tracks {
			view.length = -1
		}
		view.fit(len(bufferOf(first).data))
		if len(z.views) == cap(z.views) {
			z.resize(bufferOf(first), len(bufferOf(first).data)) // forgets the dead ones
		}
		z.views = append(z.views, view)
		return Attach(o, &view)
	}
}
