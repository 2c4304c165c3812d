package module

import (
	"os"

	"github.com/go-sourcemap/sourcemap"

	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/engine/syntax"
	"github.com/gonode/gonode/runtime/loader"
)

type sourceMap struct {
	text        js.Value // its JSON
	lineLengths js.Value
	consumer    *sourcemap.Consumer // nil if it is broken
}

var (
	entryShape   = js.NewShape("generatedLine", "generatedColumn", "originalSource", "originalLine", "originalColumn", "name")
	originShape  = js.NewShape("name", "fileName", "lineNumber", "columnNumber")
	supportShape = js.NewShape("enabled", "nodeModules", "generatedCode")
)

// An entry is one segment of a map. Its lines and columns count from 0.
type entry struct {
	source, name string
	line, column int
}

// find returns the segment that covers a place, and the column where it begins.
func (s *sourceMap) find(line, column int) (found entry, start int, ok bool) {
	at := func(column int) (e entry, ok bool) {
		e.source, e.name, e.line, e.column, ok = s.consumer.Source(line+1, column)
		e.line--
		return e, ok
	}
	if s.consumer == nil {
		return entry{}, 0, false
	}
	found, ok = at(column)
	for start = column; ok && start > 0; start-- {
		if before, _ := at(start - 1); before != found {
			break
		}
	}
	return found, start, ok
}

func (e entry) nameValue() js.Value {
	if e.name == "" {
		return js.Undefined
	}
	return js.Str(e.name)
}

func (m *module) defineSourceMaps(exports bind.Props) {
	attach := func(this *js.Object, url, text string, lineLengths js.Value) *js.Object {
		consumer, _ := sourcemap.Parse(url, []byte(text))
		return js.Attach(this, &sourceMap{js.Str(text), lineLengths, consumer})
	}
	class := m.NewClass(bind.ClassSpec{Name: "SourceMap", Length: 1, Init: func(this *js.Object, c js.Call) {
		text := m.Call(m.Intrinsic("JSON.stringify"), js.Undefined, m.CheckObject(c.Argument(0), "payload"))
		attach(this, "", js.ToString(text), js.Get(js.AsObject(c.Argument(1)), "lineLengths"))
	}})
	methods := bind.MethodsOf[*sourceMap](class.Props, "SourceMap")
	methods.Getter("payload", func(s *sourceMap) js.Value { return m.Call(m.Intrinsic("JSON.parse"), js.Undefined, s.text) })
	methods.Getter("lineLengths", func(s *sourceMap) js.Value { return s.lineLengths })
	methods.Method("findEntry", 2, func(s *sourceMap, c js.Call) js.Value {
		line := js.ToLength(c.Argument(0))
		if e, start, ok := s.find(line, js.ToLength(c.Argument(1))); ok {
			return m.Record(entryShape, js.Int(line), js.Int(start), js.Str(e.source), js.Int(e.line), js.Int(e.column), e.nameValue())
		}
		return m.NewObject()
	})
	methods.Method("findOrigin", 2, func(s *sourceMap, c js.Call) js.Value {
		column := js.ToLength(c.Argument(1))
		if e, start, ok := s.find(js.ToLength(c.Argument(0))-1, column-1); ok {
			return m.Record(originShape, e.nameValue(), js.Str(e.source), js.Int(e.line+1), js.Int(e.column+column-start))
		}
		return m.NewObject()
	})
	exports.Value("SourceMap", class.Constructor)
	exports.Method("findSourceMap", 1, func(c js.Call) js.Value {
		path := pathOf(c.Argument(0))
		if !m.loader.FollowsSourceMaps() || path == "" {
			return js.Undefined
		}
		text, _ := os.ReadFile(path) // what cannot be read names no map
		if reference := syntax.SourceMapURL(string(text)); reference != "" {
			if url, data := loader.ReadSourceMap(path, reference); len(data) > 0 {
				return attach(class.New(), url, string(data), js.Undefined)
			}
		}
		return js.Undefined
	})
	exports.Method("getSourceMapsSupport", 0, func(js.Call) js.Value {
		on := js.Bool(m.loader.FollowsSourceMaps())
		return m.Freeze(m.Build(nil, supportShape, on, on, on))
	})
	exports.Method("setSourceMapsSupport", 1, func(c js.Call) js.Value {
		enabled, options := m.CheckBool(c.Argument(0), "enabled"), m.CheckOptions(c.Argument(1), "options")
		m.BoolOption(options, "nodeModules", false)
		m.BoolOption(options, "generatedCode", false)
		m.loader.FollowSourceMaps(enabled)
		return js.Undefined
	})
}
