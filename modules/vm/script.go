package vm

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"

	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/engine/syntax"
)

// A script is compiled for one global scope at a time.
type script struct {
	source   js.Source
	compiled *js.Script
}

// newScript is given the Script, if there is one.
func (m *module) newScript(code js.Value, options *js.Object, this js.Value) *script {
	return &script{source: m.sourceOf(js.ToString(code), options, "evalmachine.<anonymous>", func() js.Value { return this })}
}

// sourceOf calls referrer for what to show to importModuleDynamically.
func (m *module) sourceOf(text string, options *js.Object, name string, referrer func() js.Value) js.Source {
	source := js.Source{
		Text:         text,
		Name:         m.CheckString(js.Or(js.Get(options, "filename"), js.Str(name)), "options.filename"),
		LineOffset:   m.CheckInt32(js.Or(js.Get(options, "lineOffset"), js.Int(0)), "options.lineOffset"),
		ColumnOffset: m.CheckInt32(js.Or(js.Get(options, "columnOffset"), js.Int(0)), "options.columnOffset"),
	}
	switch importer := js.Get(options, "importModuleDynamically"); importer {
	case m.mainLoader:
		source.Import = m.Loader().Import
	case js.Undefined:
		source.Import = func(js.ImportCall) {
			panic(m.TypeError("ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING", "A dynamic import callback was not specified."))
		}
	default:
		if m.CheckFunction(importer, "options.importModuleDynamically"); m.Flags.Has("experimental-vm-modules") {
			source.Import = m.importThrough(importer, referrer)
			break
		}
		source.Import = func(js.ImportCall) {
			panic(m.TypeError("ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING_FLAG", "A dynamic import callback was invoked without --experimental-vm-modules"))
		}
	}
	return source
}

// compiling shows where a syntax error lies.
func (m *module) compiling(compile func()) {
	if ex := m.Try(compile); ex != nil {
		m.showSite(ex)
		panic(ex)
	}
}

func (m *module) compiled(s *script, in *context) *js.Script {
	if s.compiled == nil || s.source.World != in.worldOrNil() {
		s.source.World, s.compiled = in.worldOrNil(), nil
		m.compiling(func() { s.compiled = m.Compile(s.source) })
	}
	return s.compiled
}

// cachedData stands for V8's code cache. goja has none, so it only tells which source it was made from.
func cachedData(text string) []byte {
	return binary.BigEndian.AppendUint32([]byte("gonode"), crc32.ChecksumIEEE([]byte(text)))
}

// cacheOptions checks the options about cached data, and returns how to report on them.
func (m *module) cacheOptions(options *js.Object, text string) (report func(on *js.Object)) {
	var given []byte
	offered := js.Get(options, "cachedData")
	if offered != js.Undefined {
		given = m.CheckBytes(offered, "options.cachedData")
	}
	produce := m.BoolOption(options, "produceCachedData", false)
	return func(on *js.Object) {
		if offered != js.Undefined {
			js.Put(on, "cachedDataRejected", js.Bool(!bytes.Equal(given, cachedData(text))))
		} else if produce {
			js.Put(on, "cachedData", m.NewBuffer(cachedData(text)))
			js.Put(on, "cachedDataProduced", js.True)
		}
	}
}

func (m *module) defineScript() {
	class := m.NewClass(bind.ClassSpec{Name: "Script", Length: 1, Init: func(this *js.Object, c js.Call) {
		code := js.ToJSString(c.Argument(0))
		options := m.optionsOf(c.Argument(1))
		s := m.newScript(code, options, this)
		report := m.cacheOptions(options, s.source.Text)
		m.compiled(s, nil)
		report(js.Attach(this, s))
		js.Put(this, "sourceURL", js.Undefined)
		if js.Put(this, "sourceMapURL", js.Undefined); syntax.SourceMapURL(s.source.Text) != "" {
			js.Put(this, "sourceMapURL", js.Str(syntax.SourceMapURL(s.source.Text)))
		}
	}})
	methods := bind.Methods[*script]{Props: class.Props, Find: func(this js.Value) *script {
		if js.State[*script](this) == nil {
			m.Throwf("TypeError", "Illegal invocation")
		}
		return js.State[*script](this)
	}}
	methods.Method("runInThisContext", 1, func(s *script, c js.Call) js.Value {
		return m.run(s, nil, m.limitsOf(m.CheckOptions(c.Argument(0), "options")))
	})
	methods.Method("runInContext", 2, func(s *script, c js.Call) js.Value {
		return m.run(s, m.contextOf(c.Argument(0)), m.limitsOf(m.CheckOptions(c.Argument(1), "options")))
	})
	class.Method("runInNewContext", 2, func(c js.Call) js.Value {
		in := m.newContext(c.Argument(0), c.Argument(1))
		if !js.IsFunction(js.Get(js.AsObject(c.This), "runInContext")) {
			m.Throwf("TypeError", "this.runInContext is not a function")
		}
		return m.Invoke(js.AsObject(c.This), "runInContext", in.handle, c.Argument(1))
	})
	methods.Method("createCachedData", 0, func(s *script, _ js.Call) js.Value { return m.NewBuffer(cachedData(s.source.Text)) })
	m.script = class.Constructor
}

func (m *module) compileFunction(c js.Call) js.Value {
	code := m.CheckString(c.Argument(0), "code")
	options := m.CheckOptions(c.Argument(2), "options")
	var params []string
	if c.Argument(1) != js.Undefined {
		params = m.CheckStrings(c.Argument(1), "params")
	}
	var function *js.Object
	source, report := m.sourceOf(code, options, "", func() js.Value { return function }), m.cacheOptions(options, code)
	if given := js.Get(options, "parsingContext"); given != js.Undefined {
		if !js.IsObject(given) || m.findContext(given) == nil {
			panic(m.InvalidArgType("options.parsingContext", given, "Context"))
		}
		source.World = m.findContext(given).world
	}
	for i, scope := range m.CheckArray(js.Or(js.Get(options, "contextExtensions"), m.NewArray()), "options.contextExtensions") {
		if scope != js.Null {
			source.Scopes = append(source.Scopes, m.CheckObject(scope, fmt.Sprintf("options.contextExtensions[%d]", i)))
		}
	}
	m.compiling(func() { function = m.CompileFunction(source, params...) })
	report(function)
	return function
}
