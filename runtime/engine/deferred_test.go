package engine

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gonode/gonode/runtime/engine/syntax"
	"github.com/gonode/gonode/runtime/engine/syntax/outline"
)

// checkOutline checks that a body whose compiling would be put off has no error to report late. It
// reports whether it would be.
func checkOutline(t *testing.T, r *Realm, body string) bool {
	t.Helper()
	text := "(0, function () { /* padding, so that the function is long enough to be put off */\n" + body + "\n})"
	found := outline.Find(text, false)
	if len(found) == 0 {
		return false
	}
	for ; len(found) > 0; found = append(found[1:], found[0].Inner...) {
		if _, _, err := syntax.ParseDeferred(&syntax.Text{Original: text, Code: text}, found[0], found[0].Free, nil); err != nil {
			t.Errorf("%s\nwas accepted, but parsed late gives %v", body, err)
		}
	}
	if thrown := r.Try(func() { r.Compile(Source{Name: "whole", Text: text}) }); thrown != nil {
		t.Errorf("%s\nwas accepted, but compiled whole gives %v", body, thrown.Value())
	}
	return true
}

var outlineSeeds = []string{
	"var a = 1 , { b , c : [ d = 2 , ... e ] } = f ; let g ; const h = ( i , { j } = k ) => i ?? j ; ( { a = 1 , b : c . d } = e ) ;",
	"outer : for ( const a of b ) { for ( c in d ) if ( a ) continue outer ; else break ; do ; while ( 0 ) }",
	"class A extends B { static z ; constructor ( ) { super ( ) ; } get a ( ) { return super . a } set a ( b ) { } static { this . c } d = new . target }",
	"class A { #a = 1 ; static async * b ( ) { yield await this . #a ; return #a in this } }",
	"'use strict' ; try { a ?. [ 0 ] ?. ( ) } catch ( { b } ) { throw `x${ b }y` } finally { delete a . b }",
	"switch ( a ++ ) { case /[/]/g : let b ; default : function c ( ) { } } async function d ( ... e ) { for await ( f of ( - e ) ** 2 ) ; }",
	"a = { get b ( ) { } , async c ( ) { } , [ d ] : 0x1f , 'e' : 1_0.5e3 , f , __proto__ : null , ... g } ; new h . i ( 017 , '\\u{1f}' ) ; import ( j )",
}

// Seeded edits of sound programs mostly break them, each in its own way.
func TestOutlineAcceptsNothingThatIsWrong(t *testing.T) {
	words := append(strings.Fields(strings.Join(outlineSeeds, " ")), "\n", "eval", "arguments", "yield", "public", "=>", "||", "+=", "08")
	random, accepted := rand.New(rand.NewPCG(1, 2)), 0
	inRealm(t, func(r *Realm) {
		for _, seed := range outlineSeeds {
			if !checkOutline(t, r, seed) {
				t.Errorf("gave up on %s", seed)
			}
			for range 6000 {
				edited := strings.Fields(seed)
				for range 1 + random.IntN(2) {
					at, word := random.IntN(len(edited)), words[random.IntN(len(words))]
					edited[at] = [...]string{"", word, word + " " + edited[at], edited[random.IntN(len(edited))]}[random.IntN(4)]
				}
				if checkOutline(t, r, strings.Join(edited, " ")) {
					accepted++
				}
			}
		}
	})
	if accepted < 1000 {
		t.Errorf("only %d were accepted", accepted)
	}
}

func FuzzOutline(f *testing.F) {
	for _, seed := range outlineSeeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body string) {
		inRealm(t, func(r *Realm) { checkOutline(t, r, strings.ToValidUTF8(body, "")) })
	})
}
