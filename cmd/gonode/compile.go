package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/loader/bundle"
	"github.com/gonode/gonode/runtime/options"
)

// compile is --compile: it writes a copy of gonode with a program's files after it.
func compile(self string, line *options.CommandLine) int {
	script, dir := line.Get("compile"), runtime.ProcessDir().Get()
	if len(line.Args) > 0 {
		return fail(runtime.ExitBadFlag, fmt.Errorf("--compile takes one script, but was also given %s", line.Args[0]))
	}
	var names []string
	for _, builtin := range builtins() {
		names = append(names, builtin.Name)
	}
	plan, err := bundle.NewPlan(script, dir, names)
	if err != nil {
		return fail(runtime.ExitFailure, err)
	}
	for _, problem := range plan.Problems {
		severity := "warning"
		if problem.Fatal {
			severity = "error"
		}
		fmt.Fprintf(os.Stderr, "%s:%d: %s: %s\n", strings.TrimPrefix(problem.File, dir+"/"), problem.Line, severity, problem.Text)
	}
	if slices.ContainsFunc(plan.Problems, func(problem bundle.Problem) bool { return problem.Fatal }) {
		return runtime.ExitFailure
	}
	output := cmp.Or(line.Get("output"), strings.TrimSuffix(filepath.Base(script), filepath.Ext(script)))
	if plan.Includes(output) {
		return fail(runtime.ExitBadFlag, fmt.Errorf("%s is one of the program's own files: name another with -o", output))
	}
	if err := writeExecutable(output, self, plan); err != nil {
		return fail(runtime.ExitFailure, fmt.Errorf("cannot write %s: %w", output, err))
	}
	return 0
}

// writeExecutable leaves whatever is at the path, which may be running, until the new file is whole.
func writeExecutable(path, self string, plan *bundle.Plan) error {
	original, err := os.Open(self)
	if err != nil {
		return err
	}
	defer func() { _ = original.Close() }()
	draft, err := os.CreateTemp(filepath.Dir(path), ".gonode-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	size, err := io.Copy(draft, original)
	if err = errors.Join(err, plan.Append(draft, size), draft.Chmod(0o755), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// bundledArguments gives every argument to a compiled program's script. Only fork and cluster can name
// a file of the bundle, which they do to have it run.
func bundledArguments(files *bundle.Bundle, args []string) []string {
	if len(args) > 0 && files.Holds(filepath.Dir(args[0])) {
		return args
	}
	return append([]string{files.Main}, args...)
}
