// Package gonode runs Node 24 programs inside a Go program.
//
// Each run has its own JavaScript realm, event loop, environment and working directory, and any number
// may go on at once. None changes its host's signals, directory, environment or collector, and
// process.exit ends only the run. A script has just the modules that it is given, and the others are
// not linked. That limits what it can do, but is no security boundary.
package gonode

import (
	"context"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gonode/gonode/loop/trace"
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/loader"
	"github.com/gonode/gonode/threadpool"
)

// Modules is a set of built-in modules. Join sets with append or slices.Concat.
type Modules = []runtime.Builtin

// A Config says what a script is given. It may be used for many runs, also at once.
type Config struct {
	// Modules is modules.All(), or core.Builtins() with those of other packages, and any of your own.
	Modules Modules
	// Args follows the script's name in process.argv.
	Args []string
	// Env has entries such as "NAME=value". Nil is an empty environment, not the host's.
	Env []string
	// Dir is the working directory. "" is where the host is when the run starts.
	Dir string
	// Stdin is empty if nil, and output to a nil writer is discarded.
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Recording, if set, records the event loop.
	Recording *trace.Recording
}

// RunFile runs a script until it has nothing left to wait for, and frees all that it held. The error is
// an *Error that the script did not catch, an *ExitError, or the reason why ctx ended.
func (c Config) RunFile(ctx context.Context, path string) error {
	return c.runMain(ctx, path, func(l *loader.Loader, path string) { l.RunMain(path) })
}

// RunString is RunFile for code, which may be CommonJS, an ES module or TypeScript.
func (c Config) RunString(ctx context.Context, code string) error {
	return c.runMain(ctx, "[eval]", func(l *loader.Loader, _ string) { l.Eval("[eval]", code, "") })
}

func (c Config) runMain(ctx context.Context, script string, main func(*loader.Loader, string)) error {
	r, err := c.newRun(script)
	if err != nil {
		return err
	}
	return r.run(ctx, func(l *loader.Loader) { main(l, r.Args[0]) })
}

// A run is a runtime with the reason why it failed.
type run struct {
	*runtime.Runtime
	uncaught *Error
}

func (c Config) newRun(script string) (*run, error) {
	dir, err := filepath.Abs(c.Dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, err
	}
	if !filepath.IsAbs(script) {
		script = filepath.Join(dir, script)
	}
	if c.Stdin == nil {
		c.Stdin = strings.NewReader("")
	}
	self, _ := os.Executable()
	r, env := &run{}, runtime.NewEnv(slices.Clone(c.Env))
	r.Runtime = runtime.New(runtime.Options{
		Builtins: c.Modules, Env: env, Dir: runtime.PrivateDir(dir), Pool: threadpool.New(threadpool.Config{Size: env.PoolSize}),
		Stdin: c.Stdin, Stdout: orDiscard(c.Stdout), Stderr: orDiscard(c.Stderr),
		ExecPath: self, Args: append([]string{script}, c.Args...), Recording: c.Recording,
		OnFatal: func(thrown js.Value) { r.uncaught = errorOf(r.Runtime, thrown) },
	})
	return r, nil
}

func orDiscard(w io.Writer) io.Writer {
	if w == nil {
		return io.Discard
	}
	return w
}

func (r *run) run(ctx context.Context, main func(*loader.Loader)) error {
	const cancelled = math.MinInt // no script's exit code is so wide
	if ctx.Err() != nil {
		r.Terminate(cancelled)
	}
	defer context.AfterFunc(ctx, func() { r.Terminate(cancelled) })()
	switch code := r.Run(r.Program(main)); {
	case r.uncaught != nil:
		return r.uncaught
	case code == 0:
		return nil
	case code == cancelled:
		return context.Cause(ctx)
	default:
		return &ExitError{code}
	}
}
