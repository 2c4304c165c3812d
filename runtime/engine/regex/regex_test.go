package regex

import (
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	"unicode/utf16"
)

func units(text string) []uint16 { return utf16.Encode([]rune(text)) }

// FuzzMatch checks that both forms of a subject match alike, and, for patterns that mean the same
// to Go's regexp, that the match is Go's.
func FuzzMatch(f *testing.F) {
	f.Add(`(a|ab)+?c*[^b]`, "", "xabcabc")
	f.Add(`(?<=(?<n>\w))\k<n>{1,2}(?!b)`, "iu", "aAAb")
	f.Add(`[\p{L}--[a-c\q{de}]]|^\b$`, "mv", "abd\n")
	f.Add(`ab?c|(a|b|c)+d`, "", "zacbd")
	f.Fuzz(func(t *testing.T, source, letters, subject string) {
		flags, ok := ParseFlags(letters)
		if !ok || len(source) > 100 || len(subject) > 100 || strings.ContainsFunc(subject, func(c rune) bool { return c > 127 }) {
			t.Skip()
		}
		pattern, err := Parse(units(source), flags)
		if err != nil {
			return
		}
		var interrupt uint32
		defer time.AfterFunc(200*time.Millisecond, func() { atomic.StoreUint32(&interrupt, 1) }).Stop()
		narrow, errNarrow := Find(&Matcher{Interrupt: &interrupt}, pattern, []byte(subject), 0, false)
		wide, errWide := Find(&Matcher{Interrupt: &interrupt}, pattern, units(subject), 0, false)
		if errNarrow != nil || errWide != nil {
			t.Skip()
		}
		if !slices.Equal(narrow, wide) {
			t.Fatalf("as bytes %v, as units %v", narrow, wide)
		}
		if flags != 0 || strings.Trim(source, "abcd|+?()") != "" || strings.Contains(source, "(?") {
			return
		}
		if theirs, err := regexp.Compile(source); err == nil {
			if want := theirs.FindStringIndex(subject); (want == nil) != (narrow == nil) || want != nil && want[0] != int(narrow[0]) {
				t.Fatalf("got %v, want %v", narrow, want)
			}
		}
	})
}
