package clone

import (
	"encoding/binary"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A WriterHost decides what the format leaves open.
type WriterHost interface {
	// Claims reports whether an object is one for WriteHost.
	Claims(o *js.Object) bool
	WriteHost(o *js.Object)
	// Refusal returns the error for something that cannot be cloned.
	Refusal(message string) js.Value
}

// A Writer turns values into bytes.
type Writer struct {
	// Out is what has been written.
	Out []byte

	realm       *bind.Realm
	host        WriterHost
	numbers     numbering
	transferred map[*js.Object]int
}

// A numbering has the objects that have been written. Most messages have too few to be worth a map.
type numbering struct {
	first [8]*js.Object
	rest  map[*js.Object]int
	count int
}

func (n *numbering) find(o *js.Object) (int, bool) {
	if number := slices.Index(n.first[:], o); number >= 0 {
		return number, true
	}
	number, seen := n.rest[o]
	return number, seen
}

func (n *numbering) add(o *js.Object) {
	if n.count == len(n.first) {
		n.rest = map[*js.Object]int{}
	}
	if n.rest == nil {
		n.first[n.count] = o
	} else {
		n.rest[o] = n.count
	}
	n.count++
}

// NewWriter returns a writer that has not written its header.
func NewWriter(realm *bind.Realm, host WriterHost) *Writer {
	return &Writer{realm: realm, host: host, Out: make([]byte, 0, 64)}
}

// Header writes the format's version.
func (w *Writer) Header() { w.Out = append(w.Out, tagVersion, Version) }

// Transfer says that an ArrayBuffer travels by other means, under a number.
func (w *Writer) Transfer(number int, arrayBuffer *js.Object) {
	if w.transferred == nil {
		w.transferred = map[*js.Object]int{}
	}
	w.transferred[arrayBuffer] = number
}

// Uint writes a number with no tag.
func (w *Writer) Uint(n uint64) { w.Out = binary.AppendUvarint(w.Out, n) }

// Double writes a number with no tag.
func (w *Writer) Double(f float64) {
	w.Out = binary.LittleEndian.AppendUint64(w.Out, math.Float64bits(f))
}

func (w *Writer) tag(tag byte, counts ...int) {
	w.Out = append(w.Out, tag)
	for _, n := range counts {
		w.Uint(uint64(n))
	}
}

// Value writes any value, or throws.
func (w *Writer) Value(v js.Value) {
	switch v := v.(type) {
	case *js.Object:
		w.reference(v)
		return
	case js.String:
		w.text(v)
		return
	}
	switch {
	case js.IsNumber(v):
		w.number(v.ToFloat())
	case v == js.Undefined:
		w.tag(tagUndefined)
	case v == js.Null:
		w.tag(tagNull)
	case v == js.True:
		w.tag(tagTrue)
	case v == js.False:
		w.tag(tagFalse)
	case js.IsBigInt(v):
		w.bigInt(tagBigInt, v)
	default:
		w.refuse(v)
	}
}

func (w *Writer) refuse(v js.Value) {
	shown := js.Describe(v)
	if js.IsFunction(v) {
		shown = w.realm.Call(w.realm.Intrinsic("Function.prototype.toString"), v).String()
	}
	panic(w.host.Refusal(shown + " could not be cloned."))
}

func (w *Writer) number(f float64) {
	if n := int32(f); float64(n) == f && (n != 0 || !math.Signbit(f)) {
		w.Out = binary.AppendVarint(append(w.Out, tagInt32), int64(n))
		return
	}
	w.tag(tagDouble)
	w.Double(f)
}

// bigInt writes whole 64-bit words, the least first.
func (w *Writer) bigInt(tag byte, v js.Value) {
	n, _ := v.Export().(*big.Int)
	digits := n.FillBytes(make([]byte, (n.BitLen()+63)/64*8))
	slices.Reverse(digits)
	w.tag(tag, len(digits)<<1|max(-n.Sign(), 0))
	w.Out = append(w.Out, digits...)
}

func (w *Writer) ascii(text string) {
	w.tag(tagLatin1, len(text))
	w.Out = append(w.Out, text...)
}

func (w *Writer) text(s js.String) {
	ascii, units := js.Contents(s)
	if units == nil {
		w.ascii(ascii)
		return
	}
	if !slices.ContainsFunc(units, func(unit uint16) bool { return unit > 0xFF }) {
		w.tag(tagLatin1, len(units))
		w.Out = bind.Latin1.Append(w.Out, s)
		return
	}
	start := len(w.Out)
	if w.tag(tagUTF16, 2*len(units)); len(w.Out)%2 != 0 {
		w.Out = slices.Insert(w.Out, start, tagPadding) // V8 reads the units in place
	}
	w.Out = bind.UTF16LE.Append(w.Out, s)
}

// isWebObject reports whether o is of a class that has all its data in Go, and so would be cloned as empty.
func isWebObject(o *js.Object) bool {
	return js.BrandOf(o) == js.BrandObject && o.Prototype() != nil && bool(js.State[runtime.UncloneableClass](o.Prototype())) &&
		!js.HasOwn(o, "constructor") // as a subclass's prototype has
}

// reference writes an object, or its number if it has been written.
func (w *Writer) reference(o *js.Object) {
	if number, seen := w.numbers.find(o); seen {
		w.tag(tagReference, number)
		return
	}
	defer w.realm.Descend()()
	claimed := w.host.Claims(o)
	if buffer, _, _ := js.View(o); buffer != nil && !claimed {
		w.reference(buffer)
	}
	w.numbers.add(o)
	switch {
	case bool(js.State[runtime.Uncloneable](o)) || !claimed && isWebObject(o):
		panic(w.host.Refusal("Cannot clone object of unsupported type."))
	case claimed:
		w.tag(tagHost)
		w.host.WriteHost(o)
	default:
		w.object(o)
	}
}

func (w *Writer) object(o *js.Object) {
	switch js.BrandOf(o) {
	case js.BrandObject, js.BrandArguments:
		w.tag(tagObject)
		w.tag(tagObjectEnd, w.properties(o, 0))
	case js.BrandArray:
		w.array(o)
	case js.BrandMap:
		w.collection(o, tagMap, tagMapEnd)
	case js.BrandSet:
		w.collection(o, tagSet, tagSetEnd)
	case js.BrandDate:
		w.tag(tagDate)
		w.Double(w.realm.Call(w.realm.Intrinsic("Date.prototype.getTime"), o).ToFloat())
	case js.BrandRegExp:
		source, flags := js.RegExpParts(o)
		var bits uint64
		for _, flag := range flags {
			bits |= 1 << strings.IndexRune(regExpFlags, flag)
		}
		w.tag(tagRegExp)
		w.text(source)
		w.Uint(bits)
	case js.BrandBoxed:
		w.boxed(o)
	case js.BrandArrayBuffer:
		w.arrayBuffer(o)
	case js.BrandTypedArray, js.BrandDataView:
		_, offset, length := js.View(o)
		kind, typed := tagOf(viewClasses[:], js.TypedArrayName(o))
		if !typed {
			kind, _ = tagOf(viewClasses[:], "DataView")
		}
		w.tag(tagView, int(kind), offset, length, 0)
	case js.BrandError:
		w.error(o)
	default:
		w.refuse(o)
	}
}

// properties returns how many it wrote, as a getter may delete those that follow it.
func (w *Writer) properties(o *js.Object, which js.Listing) (count int) {
	var room [8]js.Key
	for _, key := range js.AppendKeys(room[:0], o, which) {
		own := js.Find(o, key)
		if !own.Exists() {
			continue
		}
		v := own.Value()
		if v == nil {
			v = js.Get(o, key)
		}
		w.key(key)
		w.Value(v)
		count++
	}
	return count
}

func (w *Writer) key(key js.Key) {
	ascii, ok := key.ASCII()
	if !ok {
		w.Value(key.Value())
		return
	}
	if ascii != "" && ascii[0] >= '0' && ascii[0] <= '9' {
		if index, err := strconv.ParseInt(ascii, 10, 32); err == nil && (ascii[0] != '0' || ascii == "0") {
			w.number(float64(index))
			return
		}
	}
	w.ascii(ascii)
}

func (w *Writer) array(o *js.Object) {
	length := js.Length(o)
	for i := range length {
		if !js.FindAt(o, i).Exists() {
			w.tag(tagSparse, length)
			w.tag(tagSparseEnd, w.properties(o, 0), length)
			return
		}
	}
	w.tag(tagDense, length)
	for i := range length {
		w.Value(js.At(o, i))
	}
	w.tag(tagDenseEnd, w.properties(o, js.WithoutIndexes), length)
}

func (w *Writer) collection(o *js.Object, begin, end byte) {
	var items []js.Value // taken first, as a getter may change the collection
	for key, value := range js.Entries(o) {
		if items = append(items, key); begin == tagMap {
			items = append(items, value)
		}
	}
	w.tag(begin)
	for _, item := range items {
		w.Value(item)
	}
	w.tag(end, len(items))
}

func (w *Writer) boxed(o *js.Object) {
	switch v := js.Unbox(o); {
	case v == js.True:
		w.tag(tagTrueObject)
	case v == js.False:
		w.tag(tagFalseObject)
	case js.IsNumber(v):
		w.tag(tagNumberObject)
		w.Double(v.ToFloat())
	case js.IsBigInt(v):
		w.bigInt(tagBigIntObject, v)
	case js.IsString(v):
		w.tag(tagStringObject)
		w.Value(v)
	default:
		w.refuse(o)
	}
}

func (w *Writer) arrayBuffer(o *js.Object) {
	if number, moved := w.transferred[o]; moved {
		w.tag(tagTransferred, number)
		return
	}
	if js.SharedOf(o) != nil {
		w.refuse(o)
	} else if js.IsDetached(o) {
		panic(w.host.Refusal("An ArrayBuffer is detached and could not be cloned."))
	}
	data, _ := js.Bytes(o)
	w.tag(tagArrayBuffer, len(data))
	w.Out = append(w.Out, data...)
}

func (w *Writer) error(o *js.Object) {
	w.tag(tagError)
	if tag, special := tagOf(errorClasses[:], js.ToString(js.Get(o, "name"))); special {
		w.tag(tag)
	}
	if message, _ := js.Own(o, "message"); message.Value != nil {
		w.tag(tagMessage)
		w.text(js.ToJSString(message.Value))
	}
	if stack := js.Get(o, "stack"); js.IsString(stack) {
		w.tag(tagStack)
		w.Value(stack)
	}
	if cause, _ := js.Own(o, "cause"); cause.Value != nil {
		w.tag(tagCause)
		w.Value(cause.Value)
	}
	w.tag(tagErrorEnd)
}
