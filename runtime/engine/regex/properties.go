package regex

import (
	"unicode/utf16"

	"github.com/dlclark/regexp2/v2/syntax"

	"github.com/gonode/gonode/runtime/late"
)

// property reads the "{Script=Greek}" of \p{Script=Greek}.
func (p *parser) property(negated bool) class {
	const invalid = reason("Invalid property name")
	if !p.eat("{") {
		panic(invalid)
	}
	start := p.pos
	for isWord(p.peek(0)) || p.peek(0) == '=' {
		p.pos++
	}
	name := string(utf16.Decode(p.src[start:p.pos]))
	if !p.eat("}") {
		panic(invalid)
	}
	if source := emojiPattern(name); source != "" {
		if negated || !p.flags.Has(UnicodeSets) {
			panic(invalid)
		}
		pattern, _ := Parse(utf16.Encode([]rune(source)), Unicode) // the sources below are valid
		return class{set: nothing, patterns: []*node{pattern.root}, hasStrings: true}
	}
	set := propertySet(name)
	switch {
	case set == nil:
		panic(invalid)
	case !negated:
		return class{set: p.folded(set)}
	case p.flags.Has(UnicodeSets):
		return class{set: not(p.folded(set))}
	}
	return class{set: p.folded(not(set))}
}

// propertySet takes a property's characters from regexp2, which goja links in any case and
// which has the tables and aliases that Go's unicode package lacks.
func propertySet(name string) charSet {
	late.Compilers()
	tree, err := syntax.Parse(`\p{`+name+`}`, syntax.ParseOptions{RegexOptions: syntax.ECMAScript | syntax.Unicode})
	if err != nil {
		return nil
	}
	only := tree.Root.Children[0]
	if only.Set == nil { // it has just one character
		return func(c rune) bool { return c == only.Ch }
	}
	return only.Set.Contains
}

// emojiPattern describes a property of strings by its shape. It also matches the well-formed
// sequences that Unicode does not list, such as the flag of a country that does not exist.
func emojiPattern(name string) string {
	const (
		keycap   = `[#*0-9]\uFE0F\u20E3`
		flag     = `\p{RI}\p{RI}`
		tags     = `\u{1F3F4}[\u{E0061}-\u{E007A}]+\u{E007F}`
		modified = `\p{EBase}\p{EMod}`
		basic    = `(?!\p{RI})\p{EPres}|(?![#*0-9]|\p{EPres})\p{Emoji}\uFE0F`
		part     = `(?:` + modified + `|` + basic + `)`
		joined   = part + `(?:\u200D` + part + `)+`
	)
	switch name {
	case "Emoji_Keycap_Sequence":
		return keycap
	case "RGI_Emoji_Flag_Sequence":
		return flag
	case "RGI_Emoji_Tag_Sequence":
		return tags
	case "RGI_Emoji_Modifier_Sequence":
		return modified
	case "Basic_Emoji":
		return basic
	case "RGI_Emoji_ZWJ_Sequence":
		return joined
	case "RGI_Emoji":
		return joined + "|" + tags + "|" + keycap + "|" + flag + "|" + part
	}
	return ""
}
