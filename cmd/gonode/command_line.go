package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/gonode/gonode/modules/process"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/options"
)

// readCommandLine parses the options, and adds the variables of their files to env.
func readCommandLine(env *runtime.Env, args []string) (*options.CommandLine, error) {
	if strings.ContainsAny(env.Get("TZ"), "0123456789") { // it may be a rule, which Go would take for UTC
		process.SetZone(env)
	}
	line, err := options.Parse(env.Get("NODE_OPTIONS"), args)
	if err != nil || !line.Has("env-file") && !line.Has("env-file-if-exists") {
		return line, err
	}
	for _, path := range slices.Backward(line.Other["env-file-if-exists"]) {
		if process.LoadEnvFile(env, path) != nil {
			fmt.Fprintf(os.Stderr, "%s not found. Continuing without it.\n", path)
		}
	}
	for _, path := range slices.Backward(line.Other["env-file"]) {
		if process.LoadEnvFile(env, path) != nil {
			return nil, fmt.Errorf("%s: not found", path)
		}
	}
	if env.Get("TZ") != os.Getenv("TZ") {
		process.SetZone(env)
	}
	return options.Parse(env.Get("NODE_OPTIONS"), args) // a file may have set it
}
