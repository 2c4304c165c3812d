package main

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/term"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/repl"
	"github.com/gonode/gonode/modules/test"
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/late"
	"github.com/gonode/gonode/runtime/loader"
	"github.com/gonode/gonode/runtime/options"
	"github.com/gonode/gonode/threadpool"
)

// runProgram runs the program that the command line names, as the owner of the process.
func runProgram(settings runtime.Options, line *options.CommandLine) int {
	tuneCollector(line.Get("max-old-space-size"))
	runtime.OwnSignals()
	if settings.Bundle != nil { // its users cannot edit its package.json
		line.Other["disable-warning"] = append(line.Other["disable-warning"], "MODULE_TYPELESS_PACKAGE_JSON")
	}
	var threads processors
	args, dir := slices.Clone(line.Args), runtime.ProcessDir()
	if hasScript(line) && !filepath.IsAbs(args[0]) {
		args[0] = filepath.Join(dir.Get(), args[0])
	}
	settings.Builtins, settings.Dir, settings.Args, settings.Flags = builtins(), dir, args, line.Flags
	settings.Stdin, settings.Stdout, settings.Stderr = os.Stdin, os.Stdout, os.Stderr
	settings.OwnsProcess, settings.OnThreads = true, threads.add
	settings.Pool = threadpool.New(threadpool.Config{Size: settings.Env.PoolSize, Grew: func(int) { threads.add(1) }})
	run := (*runtime.Runtime).Run
	if line.Has("trace-loop") {
		t, err := startTracing(line.Get("trace-loop"), dir.Get())
		if err != nil {
			return fail(runtime.ExitBadFlag, err)
		}
		settings.Recording, run = t.recording, t.run
	}
	rt := runtime.New(settings)
	return run(rt, rt.Program(func(l *loader.Loader) { start(rt, l, line) }))
}

func hasScript(line *options.CommandLine) bool {
	return len(line.Args) > 0 && line.Args[0] != "-" && !line.Has("eval")
}

func start(rt *runtime.Runtime, l *loader.Loader, line *options.CommandLine) {
	inputType := line.Get("input-type")
	switch {
	case line.Has("test"):
		late.Modules()
		test.Start(rt, line.Args)
	case line.Has("check") && hasScript(line):
		filename := l.ResolveMain(rt.Args[0])
		l.Check(filename, l.ReadSource(filename), "")
	case line.Has("check"):
		l.Check("[stdin]", readStdin(rt), inputType)
	case hasScript(line):
		l.RunMain(rt.Args[0])
	case line.Has("interactive") || !line.Has("eval") && len(line.Args) == 0 && term.IsTerminal(runtime.FD(rt.Stdin)):
		if line.Has("eval") {
			l.Eval("[eval]", line.Get("eval"), inputType)
		}
		late.Modules()
		repl.Start(rt)
	default:
		name, code := "[eval]", line.Get("eval")
		if !line.Has("eval") {
			name, code = "[stdin]", readStdin(rt)
		}
		if line.Has("print") && strings.HasPrefix(inputType, "module") {
			panic(rt.Error("ERR_EVAL_ESM_CANNOT_PRINT", "--print cannot be used with ESM input"))
		}
		if result := l.Eval(name, code, inputType); line.Has("print") {
			// The value is shown as it ends up, which matters for a promise.
			show := sync.OnceFunc(func() { rt.Invoke(rt.Require("console"), "log", result) })
			for _, event := range []string{"beforeExit", "exit"} {
				events.Of(rt).Once(rt.Require("process"), event, events.Of(rt).Listener(func(js.Call) { show() }))
			}
		}
	}
}

func readStdin(rt *runtime.Runtime) string {
	text, err := io.ReadAll(rt.Stdin)
	if err != nil {
		panic(rt.SystemError(err, "read"))
	}
	return string(text)
}
