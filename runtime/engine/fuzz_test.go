package engine

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"
)

// FuzzJSON has encoding/json judge what is valid, and what a text means after it is read and written again.
func FuzzJSON(f *testing.F) {
	for _, seed := range []string{`{"a":[1,-0.5e3,true,null],"a":{}}`, `"\u00e9\n\ud83d\ude00é"`, `[01]`, `{"":"\x"}`, " [ ] x", `-`, `{"1":2,"0":1e400}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || len(text) > 5000 {
			t.Skip()
		}
		inRealm(t, func(r *Realm) {
			Put(r.Global, "text", Str(text))
			got := r.outcome("JSON.stringify(JSON.parse(text), null, text.length % 2)")
			if refused := strings.HasPrefix(got, "SyntaxError: "); refused == json.Valid([]byte(text)) {
				t.Fatalf("got %s", got)
			}
			var want, again any
			if json.Unmarshal([]byte(text), &want) == nil && (json.Unmarshal([]byte(got), &again) != nil || !reflect.DeepEqual(want, again)) {
				t.Fatalf("got %s", got)
			}
		})
	})
}

// FuzzCompile checks that any text either compiles or is refused with a SyntaxError.
func FuzzCompile(f *testing.F) {
	for _, seed := range []string{
		"import a, * as b from 'c' with { type: 'json' }; export default async function* () { await using x = import.meta.y; yield* import(a) }",
		"export { a as 'b' } from 'c'; export class D extends (await e) { static #f = /[/]\\//gv; static { using g = h } }",
		"#!x\nif (a) function b() {} else { switch (c) { case 1: function b() {} } } for (using d of `${e}`) f?.(...g ** 2)",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		inRealm(t, func(r *Realm) {
			source := Source{Name: "fuzz", Text: text}
			for _, compile := range []func(){func() { r.Compile(source) }, func() { r.CompileFunction(source, "a") }, func() { r.CompileModule(source) }} {
				if thrown := r.Try(compile); thrown != nil && Get(AsObject(thrown.Value()), "name").String() != "SyntaxError" {
					t.Fatal(thrown.Value())
				} else if thrown != nil {
					r.Excerpt(thrown.Value(), thrown)
				}
			}
		})
	})
}
