package clone

import (
	"bytes"
	"testing"

	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

type noHost struct{}

func (noHost) Claims(*js.Object) bool          { return false }
func (noHost) WriteHost(*js.Object)            {}
func (noHost) Refusal(message string) js.Value { return js.Str(message) }

func write(realm *bind.Realm, v js.Value) []byte {
	w := NewWriter(realm, noHost{})
	w.Value(v)
	return w.Out
}

func read(realm *bind.Realm, data []byte) js.Value {
	r := NewReader(realm, data, func() *js.Object { return nil })
	r.Version = Version
	return r.Value()
}

// Any bytes are refused with an exception, or give a value that survives another trip unchanged.
func FuzzReader(f *testing.F) {
	for _, source := range []string{
		`[undefined, null, true, -1, 0.5, -(2n ** 65n), 'é', '😀', , 7]`, `const o = { 1: [], b: new Date(1) }; o.o = o; o`,
		`new Map([[/a/gi, new Set([Object(1), Object('s')])]])`, `const b = new ArrayBuffer(8); [new Int16Array(b, 2), new DataView(b)]`,
		`new TypeError('t', { cause: [1] })`,
	} {
		realm := bind.NewRealm()
		if err := realm.Enter(func() { f.Add(write(realm, realm.Run(realm.Compile(js.Source{Name: "seed", Text: source})))) }); err != nil {
			f.Fatal(err)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		realm := bind.NewRealm()
		err := realm.Enter(func() {
			var first []byte
			if realm.Try(func() { first = write(realm, read(realm, data)) }) != nil {
				return
			}
			if second := write(realm, read(realm, first)); !bytes.Equal(first, second) {
				t.Errorf("%x became %x", first, second)
			}
		})
		if err != nil {
			t.Fatal(err)
		}
	})
}
