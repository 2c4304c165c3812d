package repl

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gonode/gonode/modules/readline/editor"
	js "github.com/gonode/gonode/runtime/engine"
)

// setupHistory keeps the history in a file, which is written whole after each line.
func (s *server) setupHistory(options *js.Object, loaded js.Value) {
	rt := s.rt
	s.ResetHistory(options)
	if js.IsFunction(loaded) {
		defer rt.NextTickCall(loaded, js.Null, s.Object)
	}
	giveUp := func(why string) {
		s.Editor.Host.Show("\nError: " + why + ".\nREPL session history will not be persisted.\n")
		s.Editor.Refresh()
		s.unsaved = true
	}
	var path string
	if given := js.Get(options, "filePath"); js.IsString(given) {
		if path = strings.TrimSpace(js.ToString(given)); path == "" {
			s.unsaved = true
			return
		}
	} else if rt.Try(func() {
		path = filepath.Join(js.ToString(rt.Invoke(rt.Require("os"), "homedir")), ".node_repl_history")
	}) != nil {
		giveUp("Could not get the home directory")
		return
	}
	path = rt.Dir.Path(path)
	save := func() error {
		return os.WriteFile(path, []byte(js.ToString(rt.Invoke(s.object("history"), "join", js.Str("\n")))), 0o600)
	}
	text, err := os.ReadFile(path)
	entries := strings.FieldsFunc(strings.ReplaceAll(string(text), "\r\n", "\n"), func(r rune) bool { return r == '\n' })
	js.Set(s.Object, "history", rt.NewStrings(entries[:min(len(entries), js.ToLength(s.get("historySize")))]))
	if err != nil && !os.IsNotExist(err) || save() != nil {
		giveUp("Could not open history file")
		return
	}
	s.on("history", func(js.Call) { _ = save() }) // a full disk must not stop the session
}

// A search goes through the history, as Ctrl+R and Ctrl+S do.
type search struct {
	query     string
	index     int // of the entry that is shown, or -1
	backwards bool
	// What the editor had before.
	prompt, line string
}

// searchKey reports whether a key belongs to a search. Any other ends it, leaving what was found.
func (s *server) searchKey(text js.Value, chord string) bool {
	e, f := &s.Editor, s.search
	switch typed := js.IsString(text) && js.ToString(text) >= " " && chord != "backspace"; {
	case chord == "C-r" || chord == "C-s":
		if f == nil {
			f = &search{index: -1, prompt: e.Prompt, line: e.Line()}
		}
		s.search, f.backwards = f, chord == "C-r"
	case f == nil:
		return false
	case typed:
		f.query, f.index, f.backwards = f.query+js.ToString(text), -1, true
	case chord == "backspace":
		letters := []rune(f.query)
		f.query, f.index, f.backwards = string(letters[:max(len(letters)-1, 0)]), -1, true
	default:
		cancelled := chord == "C-c" || chord == "escape" || chord == "M-escape"
		if e.Prompt, s.search = f.prompt, nil; cancelled {
			e.Set(f.line, "")
		}
		e.Refresh()
		return cancelled
	}
	label := "fwd-i-search: "
	if f.backwards {
		label = "bck-i-search: "
	}
	if entry, found := f.next(e.Host.History()); found {
		at := strings.Index(entry, f.query)
		e.Set(entry[:at], entry[at:])
	} else if f.query != "" {
		label = "failed-" + label
	}
	e.Prompt = "(" + label + f.query + "_) " + f.prompt
	e.Refresh()
	return true
}

// next moves to the next entry that holds the query and is no repeat.
func (f *search) next(history []string) (entry string, found bool) {
	step := -1
	if f.backwards {
		step = 1
	}
	for i := f.index + step; f.query != "" && 0 <= i && i < len(history); i += step {
		if entry = editor.FromHistory(history[i]); strings.Contains(entry, f.query) && slices.Index(history, history[i]) == i {
			f.index = i
			return entry, true
		}
	}
	return "", false
}
