package test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	goruntime "runtime"
	"slices"
	"strings"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/fs/glob"
	"github.com/gonode/gonode/modules/test/reporters"
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

const defaultPattern = "**/{test,test/**/*,test-*,*[._-]test}.{js,mjs,cjs,ts,mts,cts}"

// Start is gonode --test: it runs the files that match the patterns, and reports as the flags say.
func Start(rt *runtime.Runtime, patterns []string) {
	m := moduleOf(rt)
	options, report := m.optionsOfFlags(), m.reportersOfFlags()
	if len(patterns) > 0 && len(m.findFiles(rt.Dir.Get(), patterns)) == 0 && !strings.ContainsAny(strings.Join(patterns, ""), "*?[{") {
		rt.Stderr.WriteNow([]byte("Could not find '" + strings.Join(patterns, ", ") + "'\n"))
		rt.Halt(runtime.ExitFailure)
	}
	js.Put(options, "globPatterns", rt.NewStrings(patterns))
	js.Put(options, "concurrency", js.Or(js.Get(options, "concurrency"), js.True))
	// The children get the flags that are not the runner's own.
	flags := slices.Clone(rt.Flags.ExecArgv)
	for i := len(flags) - 1; i >= 0; i-- {
		if name, _, inline := strings.Cut(flags[i], "="); name == "--test" || strings.HasPrefix(name, "--test-") && name != "--test-update-snapshots" {
			end := i + 1
			if !inline && end < len(flags) && !strings.HasPrefix(flags[end], "-") {
				end++
			}
			flags = slices.Delete(flags, i, end)
		}
	}
	js.Put(options, "execArgv", rt.NewStrings(flags))
	process, interruption := rt.Require("process"), events.WebOf(rt).NewSignal()
	if rt.Flags.Get("test-isolation") != "none" && rt.OwnsProcess { // a signal ends the files' processes too, and is reported
		js.Put(options, "signal", interruption.Object)
		for _, name := range []string{"SIGINT", "SIGTERM"} {
			m.events.Once(process, name, m.events.Listener(func(js.Call) { interruption.Abort(js.Undefined) }))
		}
	}
	m.between(rt.Flags.Get("test-global-setup"), options, func(kind string, data *js.Object) {
		if report(kind, data); kind == "test:summary" && !js.Get(data, "success").ToBoolean() {
			rt.ExitCode = js.Int(runtime.ExitFailure)
		}
	})
}

// between is runFiles between the globalSetup and the globalTeardown of a file, unless its path is "".
func (m *module) between(path string, options *js.Object, to sink) {
	if path == "" {
		m.runFiles(options, to)
		return
	}
	rt := m.rt
	rt.Then(m.importFile(js.ToString(rt.Invoke(rt.Require("url"), "pathToFileURL", js.Str(path)))), func(namespace js.Value) js.Value {
		call := func(name string) js.Value {
			exports := js.AsObject(namespace)
			if hook := js.Or(js.Get(exports, name), js.Get(js.AsObject(js.Get(exports, "default")), name)); hook != js.Undefined {
				return rt.Call(rt.CheckFunction(hook, "globalSetupModule."+name), js.Undefined)
			}
			return js.Undefined
		}
		return rt.Then(call("globalSetup"), func(js.Value) js.Value {
			m.runFiles(options, func(kind string, data *js.Object) {
				if to(kind, data); kind == "" {
					call("globalTeardown")
				}
			})
			return js.Undefined
		}, nil)
	}, nil)
}

// optionsOfFlags returns the command line's flags as the options of run().
func (m *module) optionsOfFlags() *js.Object {
	rt, flags, options := m.rt, &m.rt.Flags, m.rt.On(m.rt.NewObject())
	options.Value("testNamePatterns", rt.NewStrings(flags.Other["test-name-pattern"]))
	options.Value("testSkipPatterns", rt.NewStrings(flags.Other["test-skip-pattern"]))
	options.Value("only", js.Bool(flags.Has("test-only")))
	options.Value("forceExit", js.Bool(flags.Has("test-force-exit")))
	options.Value("isolation", js.Str(cmp.Or(flags.Get("test-isolation"), "process")))
	for _, name := range []string{"concurrency", "timeout"} {
		if given := flags.Get("test-" + name); given != "" && given != "0" {
			options.Value(name, js.Str(given).ToNumber())
		}
	}
	if index, total, _ := strings.Cut(flags.Get("test-shard"), "/"); index != "" {
		options.Value("shard", rt.Record(js.NewShape("index", "total"), js.Str(index).ToNumber(), js.Str(total).ToNumber()))
	}
	return options.Object
}

func (h *harness) configure(options *js.Object) {
	h.namePatterns, h.skipPatterns = h.readPatterns(options, "testNamePatterns"), h.readPatterns(options, "testSkipPatterns")
	h.onlyFlag, h.forceExit = h.rt.BoolOption(options, "only", false), h.rt.BoolOption(options, "forceExit", false)
	h.honourOnly = h.honourOnly || h.onlyFlag
	h.root.limits = h.readLimits(options, unlimited)
}

// readPatterns reads regular expressions, or text in which they may be written with slashes and flags.
func (m *module) readPatterns(options *js.Object, name string) (patterns []js.Value) {
	if given := js.Get(options, name); js.IsArray(given) {
		patterns = js.Elements(js.AsObject(given))
	} else if !js.IsNullish(given) {
		patterns = []js.Value{given}
	}
	for i, pattern := range patterns {
		if js.BrandOf(pattern) == js.BrandRegExp {
			continue
		}
		if !js.IsString(pattern) {
			panic(m.rt.InvalidArgType(fmt.Sprintf("options.%s[%d]", name, i), pattern, "string", "RegExp"))
		}
		source, flags := js.ToString(pattern), ""
		if end := strings.LastIndexByte(source, '/'); end > 0 && source[0] == '/' {
			source, flags = source[1:end], source[end+1:]
		}
		patterns[i] = m.rt.Construct(m.rt.Intrinsic("RegExp"), js.Str(source), js.Str(flags))
	}
	return patterns
}

// newStream returns a Readable of events, which also emits each by its kind, and the sink that feeds it.
func (m *module) newStream() (*js.Object, sink) {
	rt := m.rt
	stream := rt.Construct(js.Get(rt.Require("stream"), "Readable"), rt.Record(js.NewShape("objectMode", "read"), js.True, m.events.Listener(func(js.Call) {})))
	return stream, func(kind string, data *js.Object) {
		if kind == "" {
			rt.Invoke(stream, "push", js.Null)
			return
		}
		m.events.Emit(stream, kind, data)
		rt.Invoke(stream, "push", rt.Build(nil, js.NewShape("type", "data"), js.Str(kind), data))
	}
}

// reportersOfFlags returns the sink of the reporters that the command line names.
func (m *module) reportersOfFlags() sink {
	rt := m.rt
	names, destinations := rt.Flags.Other["test-reporter"], rt.Flags.Other["test-reporter-destination"]
	if len(names) == 0 && len(destinations) == 0 {
		names = []string{"spec"}
	}
	if len(names) == 1 && len(destinations) == 0 {
		destinations = []string{"stdout"}
	}
	if len(names) != len(destinations) {
		panic(rt.InvalidArgValue("--test-reporter", rt.NewStrings(names), "must match the number of specified '--test-reporter-destination'"))
	}
	var sinks []sink
	for i, name := range names {
		sinks = append(sinks, m.reporter(name, m.destination(destinations[i]), destinations[i] == "stdout"))
	}
	return func(kind string, data *js.Object) {
		for _, to := range sinks {
			to(kind, data)
		}
	}
}

// destination returns how to write to "stdout", "stderr" or a file.
func (m *module) destination(name string) func(chunk js.Value) {
	rt := m.rt
	if name == "stdout" || name == "stderr" {
		stream := js.AsObject(js.Get(rt.Require("process"), name))
		write := js.Get(stream, "write") // a test may replace it
		return func(chunk js.Value) { rt.Call(write, stream, chunk) }
	}
	fs := rt.Require("fs")
	file, write := rt.Invoke(fs, "openSync", js.Str(name), js.Str("w")), js.Get(fs, "writeFileSync")
	return func(chunk js.Value) { rt.Call(write, fs, file, chunk) }
}

func (m *module) reporter(name string, write func(js.Value), colors bool) sink {
	rt := m.rt
	if builtin := reporters.New(rt, name, colors); builtin != nil {
		return func(kind string, data *js.Object) {
			if text := builtin(kind, data); text != "" {
				write(js.Str(text))
			}
		}
	}
	stream, to := m.newStream()
	rt.Then(m.importFile(name), func(namespace js.Value) js.Value {
		custom := js.Or(js.Get(js.AsObject(namespace), "default"), namespace)
		if proto := js.AsObject(js.Get(js.AsObject(custom), "prototype")); js.Has(proto, "pipe") {
			custom = rt.Construct(custom)
		}
		m.events.On(js.AsObject(rt.Invoke(stream, "compose", custom)), "data", m.events.Listener(func(c js.Call) { write(c.Argument(0)) }))
		return js.Undefined
	}, nil)
	return to
}

func (m *module) importFile(specifier string) *js.Object {
	return m.rt.Async(func(result *js.Deferred) {
		m.rt.Loader().Import(js.ImportCall{Request: js.Request{Specifier: specifier}, Result: result})
	})
}

func (m *module) run(c js.Call) js.Value {
	options := m.rt.CheckOptions(c.Argument(0), "options")
	for _, name := range []string{"watch", "coverage"} {
		if js.Get(options, name).ToBoolean() {
			panic(m.rt.Unsupported("The option " + name + " of run()"))
		}
	}
	stream, to := m.newStream()
	if setup := js.Get(options, "setup"); setup != js.Undefined {
		m.rt.Call(m.rt.CheckFunction(setup, "options.setup"), js.Undefined, stream)
	}
	// Nothing is emitted before the caller can listen.
	setup := m.rt.CheckString(js.Or(js.Get(options, "globalSetupPath"), js.Str("")), "options.globalSetupPath")
	m.between(setup, options, func(kind string, data *js.Object) { m.rt.Enqueue(func() { m.rt.Guard(func() { to(kind, data) }) }) })
	return stream
}

func (m *module) readStrings(options *js.Object, name string) []string {
	return m.rt.CheckStrings(js.Or(js.Get(options, name), m.rt.NewArray()), "options."+name)
}

// findFiles returns the paths, from dir, of the files that match any pattern.
func (m *module) findFiles(dir string, patterns []string) (files []string) {
	search := glob.Search{Root: dir, Prune: func(e glob.Entry, _ bool) bool { return filepath.Base(e.Path) == "node_modules" }}
	for _, pattern := range patterns {
		if _, err := os.Stat(search.Full(pattern)); err == nil {
			files = append(files, pattern)
		} else {
			search.Patterns = append(search.Patterns, glob.Compile(pattern))
		}
	}
	for entry := range search.All() {
		if !entry.Type.IsDir() {
			files = append(files, entry.Path)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(files)))
}

func (m *module) chooseFiles(options *js.Object, dir string) (chosen []string) {
	files, patterns := m.readStrings(options, "files"), m.readStrings(options, "globPatterns")
	switch named := js.Get(options, "files") != js.Undefined; {
	case named && len(patterns) > 0:
		panic(m.rt.InvalidArgValue("options.globPatterns", js.Get(options, "globPatterns"), "is not supported when specifying 'options.files'"))
	case len(patterns) > 0:
		files = m.findFiles(dir, patterns)
	case !named:
		files = m.findFiles(dir, []string{defaultPattern})
	}
	shard := m.rt.CheckOptions(js.Get(options, "shard"), "options.shard")
	if shard == nil {
		return files
	}
	total := m.rt.CheckInteger(js.Get(shard, "total"), "options.shard.total", 1, js.MaxSafeInteger)
	for i := m.rt.CheckInteger(js.Get(shard, "index"), "options.shard.index", 1, total) - 1; i < len(files); i += total {
		chosen = append(chosen, files[i])
	}
	return chosen
}

func (m *module) runFiles(options *js.Object, to sink) {
	rt, h := m.rt, m.newHarness(to)
	dir := rt.CheckString(js.Or(js.Get(options, "cwd"), js.Str(rt.Dir.Get())), "options.cwd")
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(rt.Dir.Get(), dir)
	}
	h.configure(options)
	h.sharesProcess = rt.CheckOneOf(js.Or(js.Get(options, "isolation"), js.Str("process")), "options.isolation", "process", "none") == "none"
	var files []*test
	for _, name := range m.chooseFiles(options, dir) {
		t := h.root.newChild("test", name)
		t.place, t.limits = js.Frame{File: (&glob.Search{Root: dir}).Full(name), Line: 1, Column: 1}, limits{unlimited, h.root.signal}
		files = append(files, t)
	}
	if h.sharesProcess {
		h.honourOnly, h.root.stage = true, preparing
		m.adoptMain(h)
		h.loadFiles(files)
		return
	}
	h.root.concurrency = m.readConcurrency(js.Or(js.Get(options, "concurrency"), js.False), max(goruntime.NumCPU()-1, 1))
	h.root.onIdle = h.end
	flags, args := slices.Concat(m.readStrings(options, "execArgv"), h.childFlags()), m.readStrings(options, "argv")
	for _, t := range files {
		t.file = &fileRun{test: t, dir: dir, env: js.Get(options, "env"), args: slices.Concat(flags, []string{t.place.File}, args)}
		h.root.adopt(t)
	}
	rt.Enqueue(h.root.advance)
}

// loadFiles imports files one after another, and then lets their tests run.
func (h *harness) loadFiles(files []*test) {
	if len(files) == 0 {
		h.root.stage = working
		h.root.advance()
		return
	}
	url := h.rt.Invoke(h.rt.Require("url"), "pathToFileURL", js.Str(files[0].place.File))
	h.rt.Await(h.importFile(js.ToString(url)), func(js.Value) { h.loadFiles(files[1:]) }, func(reason js.Value) {
		files[0].fail("testCodeFailure", reason)
		h.root.adopt(files[0])
		h.loadFiles(files[1:])
	})
}

// childFlags returns the flags that give another process this run's settings.
func (h *harness) childFlags() (flags []string) {
	for _, pattern := range h.namePatterns {
		flags = append(flags, "--test-name-pattern="+pattern.String())
	}
	for _, pattern := range h.skipPatterns {
		flags = append(flags, "--test-skip-pattern="+pattern.String())
	}
	if h.onlyFlag {
		flags = append(flags, "--test-only")
	}
	if h.forceExit {
		flags = append(flags, "--test-force-exit")
	}
	if h.root.timeout < unlimited {
		flags = append(flags, "--test-timeout="+js.Num(h.root.timeout).String())
	}
	return flags
}
