package inspect

import (
	"slices"
	"strings"

	js "github.com/gonode/gonode/runtime/engine"
)

// settings are the objects through which scripts change how a realm inspects. Each is made at first need.
type settings struct {
	original                           Options
	custom                             *js.Symbol
	constructor                        js.Key
	arrayPrototype                     *js.Object
	function, defaults, styles, colors *js.Object
	stylizers                          map[bool]*js.Object
	cwd                                func() string
	idle                               *printer // nil while it is at work
	spare                              Text     // likewise
}

func settingsOf(r *js.Realm) *settings {
	s, fresh := js.Local[settings](r)
	if fresh {
		s.original = Options{Depth: 2, MaxArrayLength: 100, MaxStringLength: 10000, BreakLength: 80, Compact: 3, CustomInspect: true, settings: s}
	}
	return s
}

// compose returns the string that write makes, in memory that the next call uses again.
func (s *settings) compose(write func(Text) Text) js.String {
	const mostSpare = 64 << 10
	text := s.spare[:0]
	s.spare = nil
	if text = write(text); cap(text) <= mostSpare {
		s.spare = text
	}
	return text.JS()
}

// SetWorkingDirectory tells how to find the directory that coloured stack traces grey out.
func SetWorkingDirectory(r *js.Realm, cwd func() string) { settingsOf(r).cwd = cwd }

// Custom returns util.inspect.custom, the key of an object's own way to be shown.
func Custom(r *js.Realm) *js.Symbol {
	s := settingsOf(r)
	if s.custom == nil {
		s.custom = r.SymbolFor("nodejs.util.inspect.custom")
	}
	return s.custom
}

// DefaultOptions returns util.inspect.defaultOptions, whose changes Defaults follows.
func DefaultOptions(r *js.Realm) *js.Object {
	s := settingsOf(r)
	if s.defaults == nil {
		s.defaults = Defaults(r).Export(r.NewObject())
		r.Call(r.Intrinsic("Object.seal"), js.Undefined, s.defaults)
	}
	return s.defaults
}

// Function returns util.inspect.
func Function(r *js.Realm) *js.Object {
	s := settingsOf(r)
	if s.function != nil {
		return s.function
	}
	s.function = r.NewFunction("inspect", 2, func(c js.Call) js.Value {
		options := Defaults(r)
		for i, name := range []string{"showHidden", "depth", "colors"} { // the form that has no options object
			if v := c.Argument(i + 1); v != js.Undefined && (i > 0 || js.IsBoolean(v)) {
				options.set(name, v)
			}
		}
		return options.With(c.Argument(1)).Show(r, c.Argument(0))
	})
	js.Put(s.function, "custom", Custom(r))
	for _, table := range []struct {
		name  string
		field **js.Object
		get   func(*js.Realm) *js.Object
	}{{"colors", &s.colors, s.colorTable}, {"styles", &s.styles, s.styleTable}} {
		js.DefineProperty(s.function, table.name, js.Property{
			Attributes: js.Enumerable | js.Configurable,
			Getter:     r.NewFunction("get", 0, func(js.Call) js.Value { return table.get(r) }),
			Setter: r.NewFunction("set", 1, func(c js.Call) js.Value {
				*table.field = c.Argument(0).ToObject(r.VM)
				return js.Undefined
			}),
		})
	}
	return s.function
}

func (s *settings) styleTable(r *js.Realm) *js.Object {
	if s.styles == nil {
		s.styles = r.Create(nil)
		for pair := range strings.FieldsSeq(`special:cyan number:yellow bigint:yellow boolean:yellow undefined:grey
			null:bold string:green symbol:green date:magenta regexp:red module:underline`) {
			style, color, _ := strings.Cut(pair, ":")
			js.Put(s.styles, style, js.Str(color))
		}
	}
	return s.styles
}

// Colors returns util.inspect.colors: for each name, the terminal's codes that turn it on and off.
func Colors(r *js.Realm) *js.Object { return settingsOf(r).colorTable(r) }

func (s *settings) colorTable(r *js.Realm) *js.Object {
	if s.colors != nil {
		return s.colors
	}
	s.colors = r.Create(nil)
	add := func(name string, on, off int) { js.Put(s.colors, name, r.NewArray(js.Int(on), js.Int(off))) }
	hues := func(first, off int, rename func(hue string) string) {
		for i, hue := range strings.Fields("black red green yellow blue magenta cyan white") {
			add(strings.NewReplacer("blackBright", "gray", "BlackBright", "Gray").Replace(rename(hue)), first+i, off)
		}
	}
	background := func(hue string) string { return "bg" + strings.ToUpper(hue[:1]) + hue[1:] }
	add("reset", 0, 0)
	add("bold", 1, 22)
	for i, name := range []string{2: "dim", "italic", "underline", "blink", "", "inverse", "hidden", "strikethrough"} {
		if name != "" {
			add(name, i, 20+i)
		}
	}
	add("doubleunderline", 21, 24)
	hues(30, 39, func(hue string) string { return hue })
	hues(40, 49, background)
	add("framed", 51, 54)
	add("overlined", 53, 55)
	hues(90, 39, func(hue string) string { return hue + "Bright" })
	hues(100, 49, func(hue string) string { return background(hue) + "Bright" })

	for pair := range strings.FieldsSeq(`grey:gray blackBright:gray bgGrey:bgGray bgBlackBright:bgGray faint:dim
		crossedout:strikethrough strikeThrough:strikethrough crossedOut:strikethrough conceal:hidden
		swapColors:inverse swapcolors:inverse doubleUnderline:doubleunderline`) {
		alias, name, _ := strings.Cut(pair, ":")
		js.DefineProperty(s.colors, alias, js.Property{
			Attributes: js.Configurable,
			Getter:     r.NewFunction("get", 0, func(c js.Call) js.Value { return js.Get(js.AsObject(c.This), name) }),
			Setter: r.NewFunction("set", 1, func(c js.Call) js.Value {
				js.Set(c.This.ToObject(r.VM), name, c.Argument(0))
				return js.Undefined
			}),
		})
	}
	return s.colors
}

// colorize wraps the end of some text in the colour that util.inspect.styles gives a kind of value.
func (s *settings) colorize(r *js.Realm, text []byte, start int, style string) []byte {
	color := js.AsObject(js.Get(s.colorTable(r), js.KeyOf(js.Get(s.styleTable(r), style))))
	if color == nil {
		return text
	}
	var room [16]byte
	return appendCode(slices.Insert(text, start, appendCode(room[:0], js.At(color, 0))...), js.At(color, 1))
}

func appendCode(out []byte, code js.Value) []byte {
	if out = append(out, "\x1b["...); js.IsNumber(code) {
		return append(js.AppendNumber(out, code), 'm')
	}
	return append(append(out, textOf(code)...), 'm')
}

// stylizer returns the options.stylize that custom functions are given.
func (s *settings) stylizer(r *js.Realm, colors bool) *js.Object {
	if s.stylizers == nil {
		s.stylizers = map[bool]*js.Object{
			false: r.NewFunction("stylizeNoColor", 1, func(c js.Call) js.Value { return c.Argument(0) }),
			true: r.NewFunction("stylizeWithColor", 2, func(c js.Call) js.Value {
				return Text(s.colorize(r, []byte(textOf(c.Argument(0))), 0, js.ToString(c.Argument(1)))).JS()
			}),
		}
	}
	return s.stylizers[colors]
}
