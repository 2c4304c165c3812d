package main

// The table in docs/compatibility.md compares gonode's exports with a record of Node's. See `make compat`.

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

const (
	manualPage    = "../../docs/compatibility.md"
	exportsFolder = testdata + "/compatibility/fixtures"
	nodeExports   = exportsFolder + "/node.txt"
	tableBegin    = "<!-- exports: begin -->\n"
	tableEnd      = "<!-- exports: end -->"
)

func listExports(t *testing.T) string {
	t.Helper()
	got := gonode(t, exportsFolder, "", "--no-warnings", "exports.js")
	if got.code != 0 {
		t.Fatal(got.stderr)
	}
	return got.stdout
}

func TestCompatibility(t *testing.T) {
	if program := *node; program != "" {
		if !*record {
			t.Skip("the table describes gonode")
		}
		save(t, nodeExports, listExports(t))
		*node = ""
		defer func() { *node = program }()
	}
	before, rest, _ := strings.Cut(load(t, manualPage), tableBegin)
	have, after, found := strings.Cut(rest, tableEnd)
	switch want := exportsTable(load(t, nodeExports), listExports(t)); {
	case !found:
		t.Fatalf("%s has no place for the table", manualPage)
	case *record:
		save(t, manualPage, before+tableBegin+want+tableEnd+after)
	case have != want:
		t.Errorf("%s is out of date: run `make compat`\n%s", manualPage, firstDifference(have, want))
	}
}

func load(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func save(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// exportsTable names a missing method only if gonode has its class.
func exportsTable(reference, own string) string {
	ours := map[string][]string{}
	for line := range strings.Lines(own) {
		names := strings.Fields(line)
		ours[names[0]] = names[1:]
	}
	var complete, absent []string
	rows := "| Module | Names present | Missing |\n| --- | --: | --- |\n"
	for line := range strings.Lines(reference) {
		names := strings.Fields(line)
		module, names := names[0], names[1:]
		have, exists := ours[module]
		missing := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(have, name) })
		present := len(names) - len(missing)
		missing = slices.DeleteFunc(missing, func(name string) bool {
			class, _, isMethod := strings.Cut(name, ".")
			return isMethod && !slices.Contains(have, class)
		})
		switch {
		case !exists:
			absent = append(absent, module)
		case len(missing) == 0:
			complete = append(complete, module)
		default:
			rows += fmt.Sprintf("| `%s` | %d of %d | %s |\n", module, present, len(names), codeList(missing))
		}
	}
	return "\nEvery name is present in " + codeList(complete) + ".\n\n" + rows + "\nThese modules are absent: " + codeList(absent) + ".\n\n"
}

func codeList(names []string) string { return "`" + strings.Join(names, "`, `") + "`" }
