package urlpattern

import "strings"

// A splitter finds the delimiters of a URL among the tokens of a pattern.
type splitter struct {
	text   string
	tokens []token
	at     int
}

// is reports whether a token stands for a character of a URL's own syntax.
func (s *splitter) is(at int, char string) bool {
	t := s.tokens[min(at, len(s.tokens)-1)]
	if char == "?" && t.kind == '?' { // unless it makes a group optional
		return t.value == char && (at == 0 || strings.IndexByte(":(}*", s.tokens[at-1].kind) < 0)
	}
	return t.value == char && (t.kind == plain || t.kind == '\\' || t.kind == invalid)
}

// until moves to the first of some characters that is outside any braces, and returns the text before it
// and which it is. At the end it returns no character.
func (s *splitter) until(chars string) (text, found string) {
	start, braces, brackets := s.tokens[s.at].start, 0, 0
	for ; s.tokens[s.at].kind != end; s.at++ {
		switch t := s.tokens[s.at]; {
		case t.kind == '{':
			braces++
		case braces > 0 && t.kind == '}':
			braces--
		case braces > 0:
		case s.is(s.at, "["):
			brackets++
		case s.is(s.at, "]"):
			brackets--
		case len(t.value) == 1 && strings.Contains(chars, t.value) && s.is(s.at, t.value) && (t.value != ":" || brackets == 0):
			return s.text[start:t.start], t.value
		}
	}
	return s.text[start:], ""
}

// Split takes apart a pattern that is written as one URL.
func Split(text string, matches Matcher) (Init, error) {
	s, in := splitter{text: text, tokens: tokenize(text)}, Init{}
	protocol, found := s.until(":")
	if found == "" {
		s.at = 0
	} else {
		component, err := (&compiler{encode: canonicalizer(Protocol, false)}).compile(protocol)
		if err != nil {
			return nil, err
		}
		s.at++
		slashes, special := s.is(s.at, "/") && s.is(s.at+1, "/"), matches.special(component)
		if slashes {
			s.at += 2
		}
		if in[Protocol], in[Hostname], in[Port] = protocol, "", ""; slashes || special {
			s.authority(in)
			if s.tokens[s.at].kind == end {
				return in, nil
			}
		}
		if in[Pathname] = ""; special {
			in[Pathname] = "/"
		}
	}
	path, found := s.until("?#")
	if path != "" || found == "" && !in.has(Protocol) {
		in[Pathname] = path
	}
	if found == "?" {
		s.at++
		in[Search], found = s.until("#")
	} else if found == "#" && in.has(Pathname) {
		in[Search] = ""
	}
	if found == "#" {
		in[Hash] = text[s.tokens[s.at+1].start:]
	}
	return in, nil
}

func (s *splitter) authority(in Init) {
	start := s.at
	_, found := s.until("@/?#")
	if s.at = start; found == "@" {
		if in[Username], found = s.until(":@"); found == ":" {
			s.at++
			in[Password], _ = s.until("@")
		}
		s.at = min(s.at+1, len(s.tokens)-1)
	}
	if in[Hostname], found = s.until(":/?#"); found == ":" {
		s.at++
		in[Port], _ = s.until("/?#")
	}
}
