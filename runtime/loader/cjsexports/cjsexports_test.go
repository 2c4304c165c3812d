package cjsexports

import (
	"strings"
	"testing"
)

var cases = []struct{ source, names, reexports string }{
	{"exports.a = 1; module.exports['b c'] = 2; x.exports.c = 3; exports.d; exports[e] = 4", "a,b c", ""},
	{"// exports.a = 1\n'exports.b = 1'; `exports.c = ${exports.d = 1}`; /exports.e = 1/", "d", ""},
	{"module.exports = { a, b: c, 'd': e, ...require('f'), ...g, h: i(), j }", "a,b,d,h", "f"},
	{"module.exports = { a: 1, b }", "", ""},
	{"module.exports = require('a'); module.exports = require('b')", "", "b"},
	{"Object.defineProperty(exports, 'a', { value: 1 }); Object.defineProperty(module.exports, 'b', { enumerable: true, get: function () { return c.d; } })", "a,b", ""},
	{"exports.a = 1; Object.defineProperty(exports, 'a', { get() { return load() } })", "", ""},
	{"tslib.__exportStar(require('a'), exports); if (x) { __export(require('b')) }", "", "a"},
	{"var _a = require('a'); Object.keys(_a).forEach(function (key) { if (key === 'default' || key === '__esModule') return; exports[key] = _a[key] })", "", "a"},
}

func TestScan(t *testing.T) {
	for _, c := range cases {
		if got := Scan(c.source); strings.Join(got.Names, ",") != c.names || strings.Join(got.Reexports, ",") != c.reexports {
			t.Errorf("%s: got %q", c.source, got)
		}
	}
}

// FuzzScan checks that scanning ends, and invents nothing.
func FuzzScan(f *testing.F) {
	for _, c := range cases {
		f.Add(c.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		found := Scan(source)
		for _, name := range append(found.Names, found.Reexports...) {
			if !strings.Contains(source, name) && !strings.Contains(source, `\`) {
				t.Fatalf("%q is not in the source", name)
			}
		}
	})
}
