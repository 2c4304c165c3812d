package main

// This file is --run, which runs a script of the nearest package.json.

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gonode/gonode/runtime"
)

func runPackageScript(env *runtime.Env, name string, args []string) int {
	manifest, tools, err := findPackage()
	var script string
	if err == nil {
		script, err = readPackageScript(manifest, name)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return runtime.ExitFailure
	}
	env.Set("PATH", strings.Join(append(tools, env.Get("PATH")), ":"))
	env.Set("NODE_RUN_SCRIPT_NAME", name)
	env.Set("NODE_RUN_PACKAGE_JSON_PATH", manifest)
	for _, arg := range args {
		script += " '" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	}
	shell := exec.Command("/bin/sh", "-c", script)
	shell.Dir, shell.Env = filepath.Dir(manifest), env.Entries()
	shell.Stdin, shell.Stdout, shell.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := shell.Run(); shell.ProcessState == nil {
		return fail(runtime.ExitFailure, err)
	} else if err != nil {
		return runtime.ExitFailure // as on Node, whatever the script's own code
	}
	return 0
}

// findPackage returns the nearest package.json, and each node_modules/.bin from here to the root.
func findPackage() (manifest string, tools []string, err error) {
	start, err := runtime.ProcessDir().Read()
	for dir, more := start, err == nil; more; dir, more = filepath.Dir(dir), dir != "/" {
		if bin := filepath.Join(dir, "node_modules", ".bin"); exists(bin) {
			tools = append(tools, bin)
		}
		if file := filepath.Join(dir, "package.json"); manifest == "" && exists(file) {
			manifest = file
		}
	}
	if manifest == "" {
		return "", nil, fmt.Errorf("Can't find package.json for directory %s", start)
	}
	return manifest, tools, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func readPackageScript(manifest, name string) (script string, err error) {
	data, err := os.ReadFile(manifest)
	if err != nil {
		return "", err
	}
	var fields, scripts map[string]json.RawMessage
	switch {
	case json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &fields) != nil:
		return "", fmt.Errorf("Can't parse %s", manifest)
	case json.Unmarshal(fields["scripts"], &scripts) != nil:
		return "", fmt.Errorf(`Can't find "scripts" field in %s`, manifest)
	case scripts[name] == nil:
		message := fmt.Sprintf("Missing script: %q for %s\n\nAvailable scripts are:", name, manifest)
		for _, other := range slices.Sorted(maps.Keys(scripts)) {
			if json.Unmarshal(scripts[other], &script) == nil {
				message += "\n  " + other + ": " + script
			}
		}
		return "", errors.New(message)
	case scripts[name][0] != '"':
		return "", fmt.Errorf("Script %q is unexpectedly not a string for %s", name, manifest)
	}
	err = json.Unmarshal(scripts[name], &script)
	return script, err
}
