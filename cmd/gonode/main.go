// Command gonode runs Node programs.
package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/loader/bundle"
	"github.com/gonode/gonode/runtime/options"
)

func main() {
	initLate()
	var code int
	command := &cobra.Command{
		Use: "gonode [options] [script | -e code | -] [arguments]",
		// Node's options are read by the same code for the command line, NODE_OPTIONS and workers.
		DisableFlagParsing: true,
		Args:               cobra.ArbitraryArgs,
		Run:                func(command *cobra.Command, _ []string) { code = run(command, os.Args[1:]) },
	}
	// There are no subcommands: even a script named "completion" or "__complete" is a script.
	command.SetArgs([]string{})
	if command.Execute() != nil {
		code = runtime.ExitFailure
	}
	os.Exit(code)
}

func run(command *cobra.Command, args []string) int {
	env := runtime.NewEnv(os.Environ())
	self, _ := os.Executable()
	files, err := bundle.Open(self)
	if err != nil {
		return fail(runtime.ExitFailure, fmt.Errorf("this executable is damaged: %w", err))
	} else if files != nil {
		args = bundledArguments(files, args)
	}
	line, err := readCommandLine(env, args)
	switch {
	case err != nil:
		return fail(runtime.ExitBadFlag, err)
	case line.Has("help"):
		fmt.Print(help(command.Use))
		return 0
	case line.Has("compile"):
		return compile(self, line)
	case line.Has("v8-options"): // launchers ask, to tell these flags from their own
		fmt.Print("gonode has no V8. It accepts the flags that only tune V8, which docs/command-line.md lists.\n")
		return 0
	case line.Has("version"):
		fmt.Printf("gonode %s (Node v%s)\n", runtime.Version, runtime.NodeVersion)
		return 0
	case line.Has("run"):
		return runPackageScript(env, line.Get("run"), line.Args)
	case wantsWatch(env, line):
		return supervise(line)
	}
	line.OnRead = journalWriter(env)
	return runProgram(runtime.Options{Env: env, ExecPath: self, Bundle: files}, line)
}

func fail(code int, err error) int {
	fmt.Fprintf(os.Stderr, "%s: %v\n", os.Args[0], err)
	return code
}

func help(usage string) string {
	var text strings.Builder
	text.WriteString("gonode runs Node 24 programs.\n\nUsage: " + usage + "\n\n")
	for _, option := range options.Table {
		if option.Help == "" {
			continue
		}
		spelling := "    --" + option.Name
		if option.Short != "" {
			spelling = "-" + option.Short + ", --" + option.Name
		}
		if option.Optional {
			spelling += "[=" + option.Value + "]"
		} else if option.Value != "" {
			spelling += " " + option.Value
		}
		fmt.Fprintf(&text, "  %-24s %s\n", spelling, option.Help)
	}
	text.WriteString("\nWith no script it reads one from standard input, or starts the REPL.\n" +
		"docs/command-line.md lists the other options and the environment variables.\n")
	return text.String()
}
