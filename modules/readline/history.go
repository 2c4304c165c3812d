package readline

import (
	"math"
	"slices"
	"strings"

	"github.com/gonode/gonode/modules/readline/editor"
	js "github.com/gonode/gonode/runtime/engine"
)

// A history keeps its entries, the latest first, in an array that listeners may change.
type history struct {
	entries *js.Object
	size    float64
	unique  bool
	// partial is the latest entry if that was only the start of the line that is being typed.
	partial string
}

func (h *history) configure(i *Interface, options *js.Object, sizeOption string) {
	given := js.Or(js.Get(options, "history"), i.rt.NewArray())
	i.rt.CheckArray(given, "history")
	if h.entries == nil {
		h.size = 30
	}
	h.entries, h.unique = js.AsObject(given), js.Get(options, "removeHistoryDuplicates").ToBoolean()
	h.size = i.rt.CheckNumberIn(js.Or(js.Get(options, sizeOption), js.Num(h.size)), sizeOption, 0, math.Inf(1))
}

// ResetHistory empties the history, and gives it the size and removeHistoryDuplicates of some options.
func (i *Interface) ResetHistory(options *js.Object) { i.history.configure(i, options, "size") }

// Continue takes back the line just entered, to go on with it on another row.
func (i *Interface) Continue(line string) {
	i.history.partial = editor.ToHistory(line)
	i.Editor.Continue()
}

func (h *history) add(i *Interface, line string) {
	if h.size == 0 || strings.TrimSpace(line) == "" {
		return
	}
	rt, entry := i.rt, js.Str(editor.ToHistory(line))
	if h.partial != "" && js.At(h.entries, 0).StrictEquals(js.Str(h.partial)) {
		rt.Invoke(h.entries, "shift")
	}
	if !js.At(h.entries, 0).StrictEquals(entry) {
		if at := slices.IndexFunc(js.Elements(h.entries), entry.StrictEquals); at >= 0 && h.unique {
			rt.Invoke(h.entries, "splice", js.Int(at), js.Int(1))
		}
		if js.ToNumber(rt.Invoke(h.entries, "unshift", entry)) > h.size {
			rt.Invoke(h.entries, "pop")
		}
	}
	h.partial, i.Editor.HistoryIndex = "", -1
	i.events.Emit(i.Object, "history", h.entries)
}
