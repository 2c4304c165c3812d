package util

import (
	"encoding/hex"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/gonode/gonode/modules/console"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
)

func (m *module) styleText(c js.Call) js.Value {
	rt := m.rt
	text, options := rt.CheckString(c.Argument(1), "text"), rt.CheckOptions(c.Argument(2), "options")
	colored := true
	if rt.BoolOption(options, "validateStream", true) {
		switch stream := js.Get(options, "stream"); {
		case js.IsNullish(stream):
			colored = console.OutputHasColors(rt, &rt.Stdout)
		case isStream(js.AsObject(stream)):
			colored = console.StreamHasColors(rt, js.AsObject(stream))
		default:
			panic(rt.InvalidArgType("stream", stream, "ReadableStream", "WritableStream", "Stream"))
		}
	}
	formats := []js.Value{c.Argument(0)}
	if js.IsArray(formats[0]) {
		formats = js.Elements(js.AsObject(formats[0]))
	}
	var before, after string
	for _, format := range formats {
		if format.StrictEquals(js.Str("none")) {
			continue
		}
		on, off := m.styleCodes(format)
		before, after = before+on, off+after
		// Where styled text inside turns this style off, it must come on again. Bold and dim share their
		// off code, which then has to stay.
		again := on
		if on == "\x1b[1m" || on == "\x1b[2m" {
			again = off + on
		}
		inner := strings.TrimSuffix(text, off)
		text = strings.ReplaceAll(inner, off, again) + text[len(inner):]
	}
	if !colored {
		return c.Argument(1)
	}
	return js.Str(before + text + after)
}

func isStream(o *js.Object) bool {
	has := func(method string) bool { return js.IsFunction(js.Get(o, method)) }
	return has("getReader") || has("getWriter") || has("on") && (has("write") || has("pipe"))
}

// styleCodes returns the escape sequences that turn a style on and off.
func (m *module) styleCodes(format js.Value) (on, off string) {
	colors := inspect.Colors(m.rt.JS())
	if js.IsString(format) {
		if digits, isHex := strings.CutPrefix(format.String(), "#"); isHex {
			if len(digits) == 3 {
				digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
			}
			rgb, err := hex.DecodeString(digits)
			if err != nil || len(rgb) != 3 {
				panic(m.rt.InvalidArgValue("format", format, "must be a valid hex color (#RGB or #RRGGBB)"))
			}
			return fmt.Sprintf("\x1b[38;2;%d;%d;%dm", rgb[0], rgb[1], rgb[2]), "\x1b[39m"
		}
		if codes := js.AsObject(js.Get(colors, js.KeyOf(format))); codes != nil {
			return "\x1b[" + js.ToString(js.At(codes, 0)) + "m", "\x1b[" + js.ToString(js.At(codes, 1)) + "m"
		}
	}
	var names []string
	for _, name := range js.Keys(colors, true) {
		names = append(names, name.String())
	}
	m.rt.CheckOneOf(format, "format", names...)
	return "", ""
}

// debugEnabled reports whether NODE_DEBUG, a list of names with wildcards, has a section.
func debugEnabled(setting, section string) bool {
	pattern := strings.NewReplacer(`\*`, ".*", ",", "|").Replace(regexp.QuoteMeta(setting))
	enabled, _ := regexp.MatchString("(?i)^(?:"+pattern+")$", section) // what does not compile names nothing
	return enabled
}

func (m *module) debuglog(c js.Call) js.Value {
	rt, section, ready := m.rt, strings.ToUpper(js.ToString(c.Argument(0))), c.Argument(1)
	setting := rt.Env.Get("NODE_DEBUG")
	enabled := setting != "" && debugEnabled(setting, section)
	var logger *js.Object
	logger = rt.NewFunction("logger", 0, func(c js.Call) js.Value {
		if callback := ready; js.IsFunction(callback) {
			ready = js.Undefined
			rt.Call(callback, js.Undefined, logger)
		}
		if enabled {
			options := inspect.Defaults(rt.JS())
			options.Colors = console.OutputHasColors(rt, &rt.Stderr)
			line := options.AppendFormat([]byte(section+" "+options.Inspect(rt.JS(), js.Int(os.Getpid()))+": "), rt.JS(), c.Arguments)
			rt.Invoke(js.AsObject(js.Get(rt.Require("process"), "stderr")), "write", append(line, '\n').JS())
		}
		return js.Undefined
	})
	rt.On(logger).Getter("enabled", func(js.Call) js.Value { return js.Bool(enabled) })
	return logger
}
