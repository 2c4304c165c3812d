package repl

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/gonode/gonode/modules/readline/editor"
	"github.com/gonode/gonode/modules/repl/source"
	js "github.com/gonode/gonode/runtime/engine"
)

const keywords = `async await break case catch const continue debugger default delete do else export false finally for
	function if import in instanceof let new null return switch this throw true try typeof var void while with yield`

// completer is the default completer, which takes a line and a callback.
func (s *server) completer(c js.Call) js.Value {
	groups, typed := s.choices(strings.TrimLeftFunc(js.ToString(c.Argument(0)), unicode.IsSpace))
	// The first group is the nearest, and so comes last, above the prompt. An empty text parts groups.
	var choices []string
	seen := map[string]bool{}
	for _, group := range groups {
		group = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(group))), func(choice string) bool {
			repeat := seen[choice]
			seen[choice] = true
			return repeat || !strings.HasPrefix(strings.ToLower(choice), strings.ToLower(js.ToString(typed)))
		})
		if len(group) > 0 && len(choices) > 0 {
			group = append(group, "")
		}
		choices = append(group, choices...)
	}
	if s.is("editorMode") && len(choices) > 0 && typed.ToBoolean() {
		choices = []string{editor.SharedPrefix(choices)}
	}
	return s.rt.Call(c.Argument(1), js.Undefined, js.Null, s.rt.NewArray(s.rt.NewStrings(choices), typed))
}

// choices returns what the end of a line may become, and how much of that has been typed.
func (s *server) choices(line string) (groups [][]string, typed js.Value) {
	match := func(pattern string) []string { return regexp.MustCompile(pattern).FindStringSubmatch(line) }
	if found := match(`^\.(\w*)$`); found != nil {
		return [][]string{identifiers(s.object("commands"))}, js.Str(found[1])
	}
	if found := match("\\b(require|import)\\s*\\(\\s*['\"`]([\\w@./:-]*)$"); found != nil {
		return s.moduleChoices(found[2], found[1] == "require"), js.Str(found[2])
	}
	if found := match(`fs(?:\.promises)?\.\s*[a-z][a-zA-Z]+\(\s*["'](.*)`); found != nil && s.is("allowBlockingCompletions") {
		folder, name := found[1], ""
		if info, err := os.Stat(s.rt.Dir.Path(folder)); err != nil || !info.IsDir() {
			folder, name = filepath.Split(folder)
		}
		var names []string
		for _, entry := range s.list(folder) {
			names = append(names, entry.Name())
		}
		return [][]string{names}, js.Str(name)
	}
	target, ok := source.FindTarget(line)
	switch {
	case !ok:
		return nil, js.Undefined
	case target.Object == nil:
		context := s.object("context")
		groups = append([][]string{slices.Clone(s.declared)}, s.members(context)...)
		if !s.is("useGlobal") {
			groups[1] = append(groups[1], s.standardGlobals(context)...)
		}
		groups[0] = slices.DeleteFunc(groups[0], func(name string) bool { return slices.Contains(groups[1], name) })
		slices.Reverse(groups[1:])
		if line != "" {
			groups = append(groups, strings.Fields(keywords))
		}
	default:
		if v := s.read(*target.Object); !js.IsNullish(v) {
			groups = s.members(v.ToObject(s.rt.VM))
		}
		for _, group := range groups {
			for i, name := range group {
				group[i] = strings.TrimSuffix(target.Text, target.Partial) + name
			}
		}
	}
	return groups, js.Str(target.Text)
}

// members returns the names of an object, and then those of each of its prototypes.
func (s *server) members(o *js.Object) (groups [][]string) {
	for ; o != nil && (js.BrandOf(o) != js.BrandProxy || js.IsNamespace(o)); o = o.Prototype() {
		names := identifiers(o)
		if o == s.rt.ObjectPrototype {
			names = slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "etter__") })
		}
		groups = append(groups, names)
	}
	return groups
}

func identifiers(o *js.Object) (names []string) {
	which := js.WithHidden
	if brand := js.BrandOf(o); brand == js.BrandArray || brand == js.BrandTypedArray {
		which |= js.WithoutIndexes
	}
	for _, key := range js.AppendKeys(nil, o, which) {
		name := key.Value().String()
		if name != "" && !unicode.IsDigit(rune(name[0])) && !strings.ContainsFunc(name, func(r rune) bool {
			return r != '_' && r != '$' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
		}) {
			names = append(names, name)
		}
	}
	return names
}

// read returns the value of a path, or undefined if finding it would run a script's getter or a proxy's trap.
func (s *server) read(path source.Path) js.Value {
	v := js.Undefined
	s.call("eval", js.Str("try { ("+path.Root+") } catch {}"), s.get("context"), s.nextName(), s.events.Listener(func(c js.Call) { v = c.Argument(1) }))
	for _, step := range path.Keys {
		key := s.read(step)
		if js.IsNullish(v) || js.AsObject(key) != nil {
			return js.Undefined
		}
		o := v.ToObject(s.rt.VM)
		for holder := o; holder != nil; holder = holder.Prototype() {
			if js.BrandOf(holder) == js.BrandProxy && !js.IsNamespace(holder) {
				return js.Undefined
			}
			if own, found := js.Own(holder, js.KeyOf(key)); found && own.Getter != nil && !isNative(own.Getter) {
				return js.Undefined
			} else if found {
				break
			}
		}
		if s.rt.Try(func() { v = js.Get(o, js.KeyOf(key)) }) != nil {
			return js.Undefined
		}
	}
	return v
}

func isNative(function *js.Object) bool {
	return strings.HasSuffix(js.Describe(function), "{ [native code] }")
}

func (s *server) list(folder string) []os.DirEntry {
	entries, _ := os.ReadDir(s.rt.Dir.Path(filepath.Clean(folder))) // what cannot be read offers nothing
	return entries
}

// moduleChoices returns what may be required, or else imported.
func (s *server) moduleChoices(typed string, required bool) [][]string {
	builtins := s.rt.CheckStrings(js.Get(s.exports.Object, "builtinModules"), "builtinModules")
	var files, prefixed, roots []string
	for _, name := range s.rt.BuiltinNames() {
		if name[0] != '_' {
			prefixed = append(prefixed, "node:"+strings.TrimPrefix(name, "node:"))
		}
	}
	switch {
	case !s.is("allowBlockingCompletions"):
	case typed == "." || typed == "..":
		files = []string{"./", "../"}
	case strings.HasPrefix(typed, "./") || strings.HasPrefix(typed, "../"):
		roots = []string{"."}
	default:
		roots = s.rt.CheckStrings(s.rt.Invoke(s.rt.Loader().Module(), "_nodeModulePaths", js.Str(s.rt.Dir.Get())), "paths")
	}
	within, _ := filepath.Split(typed)
	for _, root := range roots {
		for _, entry := range s.list(filepath.Join(root, within)) {
			name, extension := within+entry.Name(), filepath.Ext(entry.Name())
			switch {
			case entry.IsDir():
				files = append(files, name+"/")
				if (required || within == "") && slices.ContainsFunc(s.list(filepath.Join(root, name)), isEntryPoint) {
					files = append(files, name)
				}
			case required && (extension == ".js" || extension == ".json") && (within == "" || !isIndex(entry)):
				files = append(files, strings.TrimSuffix(name, extension))
			case !required && slices.Contains([]string{".js", ".mjs", ".cjs", ".json", ".ts", ".mts", ".cts"}, extension):
				files = append(files, name)
			}
		}
	}
	return [][]string{files, builtins, prefixed}
}

func isIndex(entry os.DirEntry) bool { return strings.HasPrefix(entry.Name(), "index.") }

func isEntryPoint(entry os.DirEntry) bool { return isIndex(entry) || entry.Name() == "package.json" }
