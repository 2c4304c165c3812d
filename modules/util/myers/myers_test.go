package myers

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func rebuild(a, b string) (gotA, gotB, marks string) {
	for _, edit := range Diff(len(a), len(b), func(x, y int) bool { return a[x] == b[y] }) {
		if edit.Side != Expected {
			gotA += a[edit.Actual : edit.Actual+1]
		}
		if edit.Side != Actual {
			gotB += b[edit.Expected : edit.Expected+1]
		}
		marks += string("- +"[edit.Side+1])
	}
	return gotA, gotB, marks
}

func TestActualComesFirst(t *testing.T) {
	if _, _, marks := rebuild("12345", "12!!5!"); marks != "  ++-- -" {
		t.Errorf("got %q", marks)
	}
}

func TestEditsRebuildBothSides(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching("[abc]{0,12}")
		a, b := text.Draw(t, "a"), text.Draw(t, "b")
		if gotA, gotB, _ := rebuild(a, b); gotA != a || gotB != b {
			t.Fatalf("got %q and %q", gotA, gotB)
		}
	})
}

func TestPastTheLimit(t *testing.T) {
	a, b := strings.Repeat("a", maxDistance), strings.Repeat("b", maxDistance)
	if gotA, gotB, _ := rebuild(a, b); gotA != a || gotB != b {
		t.Error("the edits lose items")
	}
}
