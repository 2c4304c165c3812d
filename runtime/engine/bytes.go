package engine

import "unsafe"

// Bytes returns the memory that a typed array, a DataView or an ArrayBuffer covers, without a copy.
// That of a detached buffer is empty.
func Bytes(v Value) (data []byte, ok bool) {
	if buffer := bufferOf(v); buffer != nil {
		return buffer.data, true
	}
	buffer, offset, length := viewOf(v)
	if buffer == nil || offset+length > len(buffer.data) {
		return nil, buffer != nil
	}
	return buffer.data[offset : offset+length : offset+length], true
}

// View returns the ArrayBuffer behind a typed array or a DataView, or nil, and the part of it that
// is viewed, in bytes.
func View(v Value) (buffer *Object, offset, length int) {
	impl, offset, length := viewOf(v)
	if impl == nil {
		return nil, 0, 0
	}
	return impl.val, offset, length
}

// IsView returns ArrayBuffer.isView(v).
func IsView(v Value) bool {
	buffer, _, _ := viewOf(v)
	return buffer != nil
}

// IsUint8Array reports whether v is a Uint8Array, as a Buffer is.
func IsUint8Array(v Value) bool {
	a := typedArrayOf(v)
	return a != nil && a.typedArray.tab == tabs.uint8ArrayElement
}

// TypedArrayName returns the built-in class of a typed array, such as "Int16Array", or "".
func TypedArrayName(v Value) string {
	a := typedArrayOf(v)
	if a == nil {
		return ""
	}
	element := implName(a.typedArray)[len("*goja."):]
	return string(element[0]&^' ') + element[1:]
}

// IsDetached reports whether v is a detached ArrayBuffer.
func IsDetached(v Value) bool {
	buffer := bufferOf(v)
	return buffer != nil && buffer.detached
}

// Detach takes the memory away from an ArrayBuffer, and returns it.
func Detach(arrayBuffer *Object) []byte {
	buffer := bufferOf(arrayBuffer)
	data := buffer.data
	buffer.data, buffer.detached = nil, true
	return data
}

func bufferOf(v Value) *arrayBufferObject {
	if o := AsObject(v); o != nil && implOf(o).tab == tabs.arrayBuffer {
		return (*arrayBufferObject)(implOf(o).data)
	}
	return nil
}

func typedArrayOf(v Value) *typedArrayObject {
	if o := AsObject(v); o != nil && implOf(o).tab == tabs.typedArray {
		return (*typedArrayObject)(implOf(o).data)
	}
	return nil
}

func viewOf(v Value) (buffer *arrayBufferObject, offset, length int) {
	if a := typedArrayOf(v); a != nil {
		return a.viewedArrayBuf, a.offset * a.elemSize, a.length * a.elemSize
	}
	if BrandOf(v) == BrandDataView {
		view := (*dataViewObject)(implOf(AsObject(v)).data)
		return view.viewedArrayBuf, view.byteOffset, view.byteLen
	}
	return nil, 0, 0
}

// NewArrayBuffer returns an ArrayBuffer over data, without a copy.
func (r *Realm) NewArrayBuffer(data []byte) *Object {
	if r.arrayBufferPrototype == nil {
		r.arrayBufferPrototype = r.Intrinsic("ArrayBuffer.prototype")
	}
	both := new(struct {
		Object
		impl arrayBufferObject
	})
	both.impl.data = data[:len(data):len(data)]
	return r.adopt(&both.Object, &both.impl.baseObject, tabs.arrayBuffer, "Object", r.arrayBufferPrototype)
}

// NewUint8Array returns a Uint8Array over data, without a copy.
func (r *Realm) NewUint8Array(data []byte) *Object {
	return r.NewByteView(r.Intrinsic("Uint8Array.prototype"), r.NewArrayBuffer(data), 0, len(data))
}

// NewByteView returns a Uint8Array, with the given prototype, of a range that lies within an
// ArrayBuffer.
func (r *Realm) NewByteView(proto, arrayBuffer *Object, offset, length int) *Object {
	if r.uint8Array == nil {
		r.uint8Array = r.Intrinsic("Uint8Array")
	}
	buffer := bufferOf(arrayBuffer)
	both := new(struct {
		Object
		impl typedArrayObject
	})
	a := &both.impl
	a.viewedArrayBuf, a.defaultCtor, a.offset, a.length, a.elemSize = buffer, r.uint8Array, offset, length, 1
	a.typedArray = iface{tabs.uint8ArrayElement, unsafe.Pointer(&buffer.data)}
	return r.adopt(&both.Object, &a.baseObject, tabs.typedArray, "Object", proto)
}
