package bind

import js "github.com/gonode/gonode/runtime/engine"

// BufferPrototype returns Buffer.prototype, which is empty until the buffer module has filled it.
func (r *Realm) BufferPrototype() *js.Object {
	if r.bufferPrototype == nil {
		r.bufferPrototype = r.Create(r.Intrinsic("Uint8Array.prototype"))
	}
	return r.bufferPrototype
}

// NewBuffer returns a Buffer over data, without a copy.
func (r *Realm) NewBuffer(data []byte) *js.Object {
	return r.NewBufferView(r.NewArrayBuffer(data), 0, len(data))
}

// NewBufferView returns a Buffer of a range that lies within an ArrayBuffer.
func (r *Realm) NewBufferView(arrayBuffer *js.Object, offset, length int) *js.Object {
	if !r.bufferLoaded && r.LoadBuffer != nil {
		r.bufferLoaded = true
		r.LoadBuffer()
	}
	return r.NewByteView(r.BufferPrototype(), arrayBuffer, offset, length)
}

// IsBuffer returns Buffer.isBuffer(v).
func (r *Realm) IsBuffer(v js.Value) bool {
	if js.IsUint8Array(v) {
		for proto := js.AsObject(v).Prototype(); proto != nil; proto = proto.Prototype() {
			if proto == r.bufferPrototype {
				return true
			}
		}
	}
	return false
}

// Untransferable is attached to an object to keep it out of a transfer list. The ArrayBuffer that small
// Buffers share has it.
type Untransferable bool

// IsASCII reports whether no byte of data has its high bit set.
func IsASCII(data []byte) bool { return js.IsASCII(viewAsString(data)) }
