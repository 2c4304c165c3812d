package readline

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"os"
	"time"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/readline/editor"
	"github.com/gonode/gonode/modules/readline/keys"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// lineEnd returns where the first line of text ends, or -1, and the size of its ending.
func lineEnd(text []byte) (at, size int) {
	const ones = 0x0101010101010101
	for ; at < len(text); at++ {
		// Pass eight bytes at a time while each is ASCII and above '\r'.
		for ; len(text)-at > 8; at += 8 {
			word := binary.LittleEndian.Uint64(text[at:])
			if others := (word | (word - ('\r'+1)*ones)) & (0x80 * ones); others != 0 {
				at += bits.TrailingZeros64(others) / 8
				break
			}
		}
		switch b := text[at]; {
		case b > '\r' && b != 0xe2:
		case b == '\r' && at+1 < len(text) && text[at+1] == '\n':
			return at, 2
		case b == '\n' || b == '\r':
			return at, 1
		case bytes.HasPrefix(text[at:], []byte("\u2028")) || bytes.HasPrefix(text[at:], []byte("\u2029")):
			return at, 3
		}
	}
	return -1, 0
}

// followsReturn reports whether a line feed now would be the second half of a line's ending.
func (i *Interface) followsReturn() bool {
	since := i.returnAt
	i.returnAt = time.Time{}
	return !since.IsZero() && float64(time.Since(since).Milliseconds()) <= js.ToNumber(js.Get(i.Object, "crlfDelay"))
}

// mostSpareLines bounds the list that one chunk leaves to the next.
const mostSpareLines = 4096

// receive splits input that is no terminal's into lines.
func (i *Interface) receive(chunk js.Value) {
	var data []byte
	if js.IsString(chunk) {
		data = bind.UTF8.Bytes(chunk.(js.String))
	} else {
		data = i.rt.CheckBytes(chunk, "buf")
	}
	if len(data) > 0 && i.followsReturn() {
		data = bytes.TrimPrefix(data, []byte("\n"))
	}
	if bytes.HasSuffix(data, []byte("\r")) {
		i.returnAt = time.Now()
	}
	searched := max(len(i.partial)-2, 0) // an ending of three bytes may have begun
	i.partial = append(i.partial, data...)

	// All are cut before any is emitted, since a listener may write more.
	lines, rest := i.spareLines, i.partial
	i.spareLines = nil
	for at, size := lineEnd(rest[searched:]); at >= 0; at, size = lineEnd(rest) {
		lines, rest, searched = append(lines, i.rt.Text(bind.UTF8, rest[:searched+at])), rest[searched+at+size:], 0
	}
	if len(lines) > 0 {
		i.partial = append(i.partial[:0], rest...)
	}
	for _, line := range lines {
		i.onLine(line)
	}
	if clear(lines); cap(lines) <= mostSpareLines {
		i.spareLines = lines[:0]
	}
}

// Press acts on a key of a terminal.
func (i *Interface) Press(text js.Value, key keys.Key) {
	if i.Intercept != nil && i.Intercept(text, key) {
		return
	}
	chord, again := editor.Chord(key), i.previousKey == key.Name
	i.previousKey = key.Name
	afterReturn := i.followsReturn()
	switch {
	case chord == "C-c" && events.ListenerCount(i.Object, "SIGINT") > 0:
		i.events.Emit(i.Object, "SIGINT")
	case chord == "C-c":
		i.abort("Aborted with Ctrl+C")
	case chord == "C-d" && (i.Editor.Line() == "" || i.dumb()):
		i.abort("Aborted with Ctrl+D")
	case chord == "C-z":
		i.suspend()
	case !i.dumb() && i.Editor.Press(key), key.Ctrl, key.Meta, chord == "escape":
	case chord == "return":
		i.returnAt = time.Now()
		i.enter()
	case chord == "enter":
		if !afterReturn {
			i.enter()
		}
	case chord == "tab" && js.IsFunction(js.Get(i.Object, "completer")) && !i.Editor.Pasting && !i.dumb():
		i.complete(again)
	case js.IsString(text):
		rest := bind.UTF8.Bytes(text.(js.String))
		for at, size := lineEnd(rest); at >= 0; at, size = lineEnd(rest) {
			i.Editor.Insert(string(rest[:at]))
			i.enter()
			rest = rest[at+size:]
		}
		if len(rest) > 0 {
			i.Editor.Insert(string(rest))
		}
	}
}

func (i *Interface) enter() {
	i.history.add(i, i.Editor.Line())
	i.onLine(js.Str(i.Editor.Take()))
}

func (i *Interface) abort(message string) {
	if i.call("close"); i.question != nil && i.question.reject != nil {
		err := i.rt.AbortError(nil)
		js.Set(err, "message", js.Str(message))
		i.question.reject(err)
	}
}

// suspend stops the process as Ctrl+Z does outside raw mode.
func (i *Interface) suspend() {
	if i.events.Emit(i.Object, "SIGTSTP") || !i.rt.OwnsProcess {
		return
	}
	process := i.rt.Require("process")
	i.events.Once(process, "SIGCONT", i.events.Listener(func(js.Call) {
		if !i.is("paused") {
			i.call("pause")
			i.events.Emit(i.Object, "SIGCONT")
		}
		i.SetRawMode(true)
		i.call("_refreshLine")
	}))
	i.SetRawMode(false)
	i.rt.Invoke(process, "kill", js.Int(os.Getpid()), js.Str("SIGTSTP"))
}

// complete asks the completer, with the input paused until it answers. A second tab lists the choices.
func (i *Interface) complete(list bool) {
	rt, typed := i.rt, js.Str(i.Editor.BeforeCursor())
	failed := func(err js.Value) js.Value {
		i.wake()
		i.Editor.Host.Show("Tab completion error: " + rt.Inspect(err))
		return js.Undefined
	}
	answered := func(result js.Value) js.Value {
		i.wake()
		var choices []string
		if given := js.AsObject(js.At(result.ToObject(rt.VM), 0)); given != nil {
			for _, choice := range js.Elements(given) {
				choices = append(choices, js.ToString(choice))
			}
		}
		i.Editor.Complete(choices, js.ToString(js.At(result.ToObject(rt.VM), 1)), list)
		return js.Undefined
	}
	i.call("pause")
	switch {
	case i.promises:
		rt.Then(rt.Async(func(result *js.Deferred) { result.Resolve(i.call("completer", typed)) }), answered, failed)
	case js.Length(i.stream("completer")) != 2:
		answered(i.call("completer", typed))
	default:
		i.call("completer", typed, rt.NewFunction("", 2, func(c js.Call) js.Value {
			if c.Argument(0).ToBoolean() {
				return failed(c.Argument(0))
			}
			return answered(c.Argument(1))
		}))
	}
}

// A screen is an interface as its editor sees it.
type screen struct{ *Interface }

func (s screen) Columns() int {
	if columns := js.ToInteger(js.Get(s.stream("output"), "columns")); columns >= 1 && columns < editor.Unbounded {
		return int(columns)
	}
	return editor.Unbounded
}

func (s screen) Show(text string) { s.call("_writeToOutput", js.Str(text)) }

func (s screen) Control(sequence string) {
	if output := s.stream("output"); output != nil {
		s.rt.Invoke(output, "write", js.Str(sequence))
	}
}

func (s screen) History() (lines []string) {
	for _, entry := range js.Elements(s.history.entries) {
		lines = append(lines, js.ToString(entry))
	}
	return lines
}
