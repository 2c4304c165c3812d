package inspect

import (
	"testing"

	"pgregory.net/rapid"

	js "github.com/gonode/gonode/runtime/engine"
)

func TestQuotedStringsEvaluateToThemselves(t *testing.T) {
	r := js.New()
	awkward := rapid.SampledFrom([]uint16{'a', '\'', '"', '`', '$', '{', '\\', '\n', '\v', 0, 0x85, 0xe9, 0xd83d, 0xde00})
	rapid.Check(t, func(t *rapid.T) {
		s := js.UTF16(rapid.SliceOf(awkward).Draw(t, "units"))
		quoted := Value(r, s)
		if got, err := r.VM.RunString(quoted); err != nil || !got.SameAs(s) {
			t.Fatalf("%s gives %q, %v", quoted, got, err)
		}
	})
}

func BenchmarkFormat(b *testing.B) {
	r := js.New()
	record := r.Run(r.Compile(js.Source{Text: "({ id: 12345, tags: ['a', 'b'] })"}))
	args := []js.Value{js.Str("line %d"), js.Int(12345), record}
	var out Text
	for b.Loop() {
		options := Defaults(r)
		out = options.AppendFormat(out[:0], r, args)
	}
}
