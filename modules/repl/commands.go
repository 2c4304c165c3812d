package repl

import (
	"fmt"
	"os"
	"slices"
	"strings"

	js "github.com/gonode/gonode/runtime/engine"
)

func (s *server) defineCommands() {
	define := func(keyword, help string, action func(argument string)) {
		run := s.events.Listener(func(c js.Call) { action(js.ToString(js.Or(c.Argument(0), js.Str("")))) })
		s.call("defineCommand", js.Str(keyword), s.rt.Record(js.NewShape("help", "action"), js.Str(help), run))
	}
	withFile := func(action func(path string)) func(string) {
		return func(path string) {
			if path == "" {
				s.write("The \"file\" argument must be specified\n")
			} else {
				action(path)
			}
			s.showPrompt()
		}
	}
	abandon := func(string) {
		s.buffered = ""
		s.showPrompt()
	}
	define("break", "Sometimes you get stuck, this gets you out", abandon)
	if s.is("useGlobal") {
		define("clear", "Alias for .break", abandon)
	} else {
		define("clear", "Break, and also clear the local context", func(string) {
			s.write("Clearing context...\n")
			s.call("resetContext")
			abandon("")
		})
	}
	define("exit", "Exit the REPL", func(string) { s.call("close") })
	define("help", "Print this help message", s.help)
	define("save", "Save all evaluated commands in this REPL session to a file", withFile(s.save))
	define("load", "Load JS from a file into the REPL session", withFile(s.load))
	if s.Terminal() {
		define("editor", "Enter editor mode", func(string) {
			s.setEditorMode(true)
			s.write("// Entering editor mode (Ctrl+D to finish, Ctrl+C to cancel)\n")
		})
	}
}

func (s *server) help(string) {
	commands := s.object("commands")
	names, width := s.rt.CheckStrings(s.rt.NewArray(js.Keys(commands, false)...), "commands"), 0
	slices.Sort(names)
	for _, name := range names {
		width = max(width, len(name))
	}
	for _, name := range names {
		if help := js.Get(js.AsObject(js.Get(commands, name)), "help"); help.ToBoolean() {
			name = fmt.Sprintf("%-*s   %s", width, name, help)
		}
		s.write("." + name + "\n")
	}
	s.write("\nPress Ctrl+C to abort current expression, Ctrl+D to exit the REPL\n")
	s.showPrompt()
}

func (s *server) save(path string) {
	if os.WriteFile(s.rt.Dir.Path(path), []byte(js.ToString(s.rt.Invoke(s.object("lines"), "join", js.Str("\n")))), 0o666) != nil {
		s.write("Failed to save: " + path + "\n")
		return
	}
	s.write("Session saved to: " + path + "\n")
}

func (s *server) load(path string) {
	if info, err := os.Stat(s.rt.Dir.Path(path)); err == nil && !info.Mode().IsRegular() {
		s.write("Failed to load: " + path + " is not a valid file\n")
		return
	}
	text, err := os.ReadFile(s.rt.Dir.Path(path))
	if err != nil {
		s.write("Failed to load: " + path + "\n")
		return
	}
	s.setEditorMode(true)
	s.loading = true
	s.call("write", js.Str(strings.TrimPrefix(string(text), "\ufeff")))
	s.loading = false
	s.setEditorMode(false)
	s.call("write", js.Str("\n"))
}
