package bundle

import (
	"fmt"
	"strings"
	"testing"
)

var referenceCases = map[string]string{
	"require('a'); require.resolve(`b`, {}); x.require('no'); 'require(\"no\")'": "require a, require b",
	"import a, { b } from 'c'; import 'd'; export * from 'e'; await import('f')": "import c, import d, import e, import f",
	"try { if (x) { require('a') } } catch { require('b') } import('c').catch()": "require a?, require b, import c?",
	"require(name); require('a' + b); function require(x) {} ({ import(x) {} })": "require , require ",
	"new URL('./a.js', import.meta.url); join(__dirname, 'b', 'c.js')":           "mention ./a.js, mention b/c.js",
	"`${__dirname}/a.js`; join(__dirname, name); new Worker('./b.js')":           "mention /a.js, start ./b.js",
	"new Worker(path); new Worker(__filename); new Worker(code, { eval: true })": "start ",
}

func TestReferences(t *testing.T) {
	for source, want := range referenceCases {
		var got []string
		for _, r := range references(source) {
			got = append(got, fmt.Sprint([]string{"require", "import", "mention", "start"}[r.way], " ", r.name, map[bool]string{true: "?"}[r.guarded]))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: %q", source, got)
		}
	}
}

func FuzzReferences(f *testing.F) {
	for source := range referenceCases {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, r := range references(source) {
			if r.offset < 0 || r.offset >= len(source) {
				t.Errorf("%+v lies outside the source", r)
			}
		}
	})
}
