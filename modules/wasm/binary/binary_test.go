package binary

import (
	"reflect"
	"testing"
)

// FuzzParse checks that what can be taken apart is the same once it has been put together again.
func FuzzParse(f *testing.F) {
	f.Add(Assemble(
		List(TypeSection, Signature{"\x7f", "\x7e"}.Encode()),
		List(ImportSection, Entry{Module: "m", Name: "t", Kind: Table, Type: []byte{0x70, 1, 2, 3}}.Import(), Entry{Type: Number(300)}.Import()),
		List(ExportSection, Entry{Name: "t", Kind: Table}.Export()), Section{CustomSection, Sized("name")},
	))
	f.Fuzz(func(t *testing.T, data []byte) {
		if first, err := Parse(data); err == nil {
			if again, err := Parse(Assemble(first.Sections...)); err != nil || !reflect.DeepEqual(first, again) {
				t.Fatalf("got %v, %v\nwant %v", again, err, first)
			}
		}
	})
}
