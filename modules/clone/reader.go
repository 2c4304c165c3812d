package clone

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/big"
	"slices"

	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Reader turns bytes into values. The bytes may come from anywhere: it trusts no count in them.
type Reader struct {
	// In is what has not been read.
	In []byte
	// Version is that of the header.
	Version int

	realm       *bind.Realm
	readHost    func() *js.Object
	objects     []*js.Object
	objectsRoom [4]*js.Object
	transferred map[int]*js.Object
	keys        *js.RecentKeys
}

// NewReader returns a reader that has readHost read what a WriterHost wrote.
func NewReader(realm *bind.Realm, data []byte, readHost func() *js.Object) *Reader {
	r := &Reader{realm: realm, In: data, readHost: readHost}
	r.objects = r.objectsRoom[:0]
	r.keys, _ = js.Local[js.RecentKeys](realm.Realm)
	return r
}

// Header reads the format's version.
func (r *Reader) Header() {
	const oldest = 13
	if len(r.In) < 2 || r.In[0] != tagVersion || r.In[1] < oldest || r.In[1] > Version {
		r.realm.Throwf("Error", "Unable to deserialize cloned data due to invalid or unsupported version.")
	}
	r.Version, r.In = int(r.In[1]), r.In[2:]
}

// Transfer supplies the ArrayBuffer that travelled under a number.
func (r *Reader) Transfer(number int, arrayBuffer *js.Object) {
	if r.transferred == nil {
		r.transferred = map[int]*js.Object{}
	}
	r.transferred[number] = arrayBuffer
}

func (r *Reader) require(sound bool) {
	if !sound {
		r.realm.Throwf("Error", "Unable to deserialize cloned data.")
	}
}

// Uint reads a number that has no tag.
func (r *Reader) Uint() uint64 {
	n, size := binary.Uvarint(r.In)
	r.require(size > 0)
	r.In = r.In[size:]
	return n
}

func (r *Reader) count() int { return int(uint32(r.Uint())) }

// Double reads a number that has no tag.
func (r *Reader) Double() float64 {
	return math.Float64frombits(binary.LittleEndian.Uint64(r.Bytes(8)))
}

// Bytes reads so many bytes, without a copy.
func (r *Reader) Bytes(n int) []byte {
	r.require(n >= 0 && n <= len(r.In))
	data := r.In[:n]
	r.In = r.In[n:]
	return data
}

// take reads the next tag if it is this one.
func (r *Reader) take(tag byte) bool {
	if len(r.In) == 0 || r.In[0] != tag {
		return false
	}
	r.In = r.In[1:]
	return true
}

// Value reads any value, or throws.
func (r *Reader) Value() js.Value {
	tag := byte(tagPadding)
	for tag == tagPadding {
		tag = r.Bytes(1)[0]
	}
	switch tag {
	case tagUndefined:
		return js.Undefined
	case tagNull:
		return js.Null
	case tagTrue, tagFalse:
		return js.Bool(tag == tagTrue)
	case tagInt32:
		zigzag := uint32(r.Uint())
		return r.realm.Num(float64(int32(zigzag>>1) ^ -int32(zigzag&1)))
	case tagUint32:
		return js.Int(r.count())
	case tagDouble:
		return r.realm.Num(r.Double())
	case tagBigInt:
		return r.bigInt()
	case tagLatin1:
		return r.realm.Text(bind.Latin1, r.Bytes(r.count()))
	case tagUTF16:
		return r.realm.Text(bind.UTF16LE, r.Bytes(r.count()))
	case tagUTF8:
		return r.realm.Text(bind.UTF8, r.Bytes(r.count()))
	}
	defer r.realm.Descend()()
	o := r.object(tag)
	if js.BrandOf(o) == js.BrandArrayBuffer && r.take(tagView) {
		return r.view(o)
	}
	return o
}

func (r *Reader) text() js.Value {
	v := r.Value()
	r.require(js.IsString(v))
	return v
}

func (r *Reader) bigInt() js.Value {
	sizeAndSign := r.count()
	digits := bytes.Clone(r.Bytes(sizeAndSign >> 1))
	slices.Reverse(digits)
	n := new(big.Int).SetBytes(digits)
	if sizeAndSign&1 != 0 {
		n.Neg(n)
	}
	return js.BigInt(n)
}

// number gives an object the next number.
func (r *Reader) number(o *js.Object) *js.Object {
	r.objects = append(r.objects, o)
	return o
}

func (r *Reader) construct(class string, args ...js.Value) *js.Object {
	return r.number(r.realm.Construct(r.realm.Intrinsic(class), args...))
}

func (r *Reader) box(v js.Value) *js.Object { return r.number(v.ToObject(r.realm.VM)) }

func (r *Reader) object(tag byte) (o *js.Object) {
	switch tag {
	case tagReference:
		if number := r.count(); number < len(r.objects) {
			o = r.objects[number]
		}
	case tagObject:
		o = r.number(r.realm.NewObject())
		r.properties(o, tagObjectEnd)
	case tagDense:
		o = r.dense(r.count())
	case tagSparse:
		length := r.count()
		o = r.number(r.realm.NewArray())
		r.properties(o, tagSparseEnd)
		r.require(r.count() == length)
		js.Set(o, "length", js.Int(length))
	case tagMap:
		o = r.construct("Map")
		r.entries(tagMapEnd, 2, func() { r.realm.Call(r.realm.Intrinsic("Map.prototype.set"), o, r.Value(), r.Value()) })
	case tagSet:
		o = r.construct("Set")
		r.entries(tagSetEnd, 1, func() { r.realm.Call(r.realm.Intrinsic("Set.prototype.add"), o, r.Value()) })
	case tagDate:
		o = r.construct("Date", js.Num(r.Double()))
	case tagRegExp:
		o = r.regExp()
	case tagTrueObject, tagFalseObject:
		o = r.box(js.Bool(tag == tagTrueObject))
	case tagNumberObject:
		o = r.box(js.Num(r.Double()))
	case tagBigIntObject:
		o = r.box(r.bigInt())
	case tagStringObject:
		o = r.box(r.text())
	case tagArrayBuffer:
		o = r.number(r.realm.NewArrayBuffer(bytes.Clone(r.Bytes(r.count()))))
	case tagTransferred:
		o = r.number(r.transferred[r.count()])
	case tagError:
		o = r.error()
	case tagHost:
		number := len(r.objects)
		r.number(nil)
		o = r.readHost()
		r.objects[number] = o
	}
	r.require(o != nil)
	return o
}

// entries reads up to a closing tag, whose count must be that of the values read.
func (r *Reader) entries(end byte, valuesInEach int, read func()) {
	values := 0
	for ; !r.take(end); values += valuesInEach {
		read()
	}
	r.require(r.count() == values)
}

func (r *Reader) properties(o *js.Object, end byte) {
	r.entries(end, 1, func() { js.Put(o, r.key(), r.Value()) })
}

func (r *Reader) key() js.Key {
	if r.take(tagLatin1) {
		const longestKept = 128
		name := r.Bytes(r.count())
		if len(name) <= longestKept && bind.IsASCII(name) {
			return r.keys.Of(name)
		}
		return js.KeyOf(r.realm.Text(bind.Latin1, name))
	}
	key := r.Value()
	r.require(js.IsString(key) || js.IsNumber(key))
	return js.KeyOf(key)
}

func (r *Reader) dense(length int) *js.Object {
	o := r.number(r.realm.ArrayFor(min(length, 16))) // the length may be a lie
	for i := range length {
		if r.take(tagHole) {
			js.Set(o, "length", js.Int(i+1))
		} else {
			js.Push(o, r.Value())
		}
	}
	r.properties(o, tagDenseEnd)
	r.require(r.count() == length)
	return o
}

func (r *Reader) regExp() *js.Object {
	source, bits := r.text(), r.count()
	var flags []byte
	for bit := range len(regExpFlags) {
		if bits>>bit&1 != 0 {
			flags = append(flags, regExpFlags[bit])
		}
	}
	return r.construct("RegExp", source, js.Latin1(string(flags)))
}

func (r *Reader) view(buffer *js.Object) *js.Object {
	class := r.realm.Intrinsic(nameOf(viewClasses[:], r.Bytes(1)[0]))
	offset, length := r.count(), r.count()
	if r.Version > 13 {
		r.count() // flags, for buffers that can be resized
	}
	data, _ := js.Bytes(buffer)
	r.require(class != nil && offset+length <= len(data))
	size := int(js.Or(js.Get(class, "BYTES_PER_ELEMENT"), js.Int(1)).ToInteger())
	return r.number(r.realm.Construct(class, buffer, js.Int(offset), js.Int(length/size)))
}

func (r *Reader) error() *js.Object {
	class := "Error"
	for _, c := range errorClasses {
		if r.take(c.tag) {
			class = c.name
		}
	}
	o := r.construct(class)
	js.Define(o, "stack", js.Undefined, js.Hidden)
	for !r.take(tagErrorEnd) {
		switch {
		case r.take(tagMessage):
			js.Define(o, "message", r.text(), js.Hidden)
		case r.take(tagStack):
			js.Define(o, "stack", r.text(), js.Hidden)
		default:
			r.require(r.take(tagCause))
			js.Define(o, "cause", r.Value(), js.Hidden)
		}
	}
	return o
}
