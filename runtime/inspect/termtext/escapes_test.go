package termtext

import (
	"math/rand/v2"
	"regexp"
	"testing"
)

// escapes is the grammar that Strip follows.
var escapes = regexp.MustCompile(`[\x1b\x{9b}][][()#;?]*(?:` +
	`(?:(?:;[-\w/#&.:=?%@~]+)*|[[:alnum:]]+(?:;[-\w/#&.:=?%@~]*)*)(?:\x07|\x1b\\|\x{9c})|` +
	`(?:\d{1,4}(?:;\d{0,4})*)?[\dA-PR-TZcf-nq-uy=><~])`)

func TestStripFollowsItsGrammar(t *testing.T) {
	pieces := []string{"\x1b", "\x1b[", "\u009b", "\x07", "\x1b\\", "\u009c", ";", ";", "#", "?", "]", "1", "234", "m", "x", "/", "é", ""}
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		text := "\x1b"
		for range random.IntN(9) {
			if piece := pieces[random.IntN(len(pieces))]; piece != "" {
				text += piece
			} else {
				text += string(rune(random.IntN(0x80)))
			}
		}
		if got, want := Strip(text), escapes.ReplaceAllLiteralString(text, ""); got != want {
			t.Fatalf("Strip(%q) = %q, want %q", text, got, want)
		}
	}
}
