// Package keys turns what a terminal sends into key presses.
package keys

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Key is one key press.
type Key struct {
	Sequence          string // what the terminal sent
	Name              string // empty for a character that has no name
	Code              string // the escape sequence without its modifiers, if there was one
	Ctrl, Meta, Shift bool
}

const escape = '\x1b'

// Next reads the key at the start of input, which is not empty. It reports false if the rest of an escape
// sequence may still come. When no more will, the caller passes final.
func Next(input string, final bool) (Key, bool) {
	// Holding Alt puts an escape before a key, even before one that starts with its own.
	prefix := min(len(input)-len(strings.TrimLeft(input, "\x1b")), 2)
	rest := input[prefix:]
	if rest == "" {
		return Key{Sequence: input, Name: "escape", Meta: true}, final
	}
	if prefix > 0 && (rest[0] == '[' || rest[0] == 'O') {
		key, n := readSequence(rest)
		key.Sequence = input[:prefix+min(n, len(rest))]
		return key, n <= len(rest)
	}
	c, size := utf8.DecodeRuneInString(rest)
	key := Key{Sequence: input[:prefix+size], Meta: prefix > 0}
	switch {
	case c == '\r':
		key.Name = "return"
	case c == '\n':
		key.Name = "enter"
	case c == '\t':
		key.Name = "tab"
	case c == '\b' || c == 0x7f:
		key.Name = "backspace"
	case c == escape:
		key.Name = "escape"
	case c == ' ':
		key.Name = "space"
	case c < escape && prefix == 0:
		key.Name, key.Ctrl = string(c+'a'-1), true
	case 'A' <= c && c <= 'Z':
		key.Name, key.Shift = string(c|0x20), true
	case 'a' <= c && c <= 'z' || '0' <= c && c <= '9':
		key.Name = string(c)
	}
	return key, true
}

// readSequence reads what follows the escape: [ or O, perhaps a number and modifiers, and a final character.
// The length that it returns lies past the end of s if the sequence is incomplete.
func readSequence(s string) (Key, int) {
	n := 1
	skip := func(chars string, most int) string {
		start := n
		for n < len(s) && n-start < most && strings.IndexByte(chars, s[n]) >= 0 {
			n++
		}
		return s[start:n]
	}
	const digits = "0123456789"
	code := s[:1]
	var number, modifiers string
	if code == "O" {
		modifiers = skip(digits, 1)
	} else {
		code += skip("[", 1)
		if number = skip(digits, 3); skip(";", 1) != "" {
			modifiers = skip(digits, 1)
		}
	}
	if n == len(s) {
		return Key{}, n + 1
	}
	final, size := utf8.DecodeRuneInString(s[n:])
	if strings.ContainsRune("~^$", final) {
		code += number
	} else if len(number) > 1 { // which is no key, but such as a colour
		code, modifiers = code+strings.TrimPrefix(s[:n], code), ""
	} else if modifiers == "" {
		modifiers = number
	}
	key := named(code + string(final))
	if held, _ := strconv.Atoi(modifiers); held > 0 {
		held--
		key.Shift, key.Meta, key.Ctrl = key.Shift || held&1 != 0, held&10 != 0, key.Ctrl || held&4 != 0
	}
	return key, n + size
}

// named knows the sequences of xterm, rxvt, PuTTY and the Linux console.
func named(code string) Key {
	key := Key{Code: code, Name: "undefined"}
	lead, final := code[:len(code)-1], code[len(code)-1]
	arrows := []string{"up", "down", "right", "left", "clear", "end", "undefined", "home"}
	switch {
	case lead == "[[" && 'A' <= final && final <= 'E':
		key.Name = "f" + string(final-'A'+'1')
	case lead == "[" || lead == "O":
		switch {
		case 'A' <= final && final <= 'H':
			key.Name = arrows[final-'A']
		case 'a' <= final && final <= 'e':
			key.Name, key.Shift, key.Ctrl = arrows[final-'a'], lead == "[", lead == "O"
		case 'P' <= final && final <= 'S':
			key.Name = "f" + string(final-'P'+'1')
		case code == "[Z":
			key.Name, key.Shift = "tab", true
		}
	default:
		if number, err := strconv.Atoi(strings.TrimLeft(lead, "[")); err == nil {
			key.Name, key.Shift, key.Ctrl = numbered(number), final == '$', final == '^'
		}
	}
	return key
}

func numbered(n int) string {
	switch {
	case 1 <= n && n <= 8:
		return []string{"home", "insert", "delete", "end", "pageup", "pagedown", "home", "end"}[n-1]
	case 11 <= n && n <= 15:
		return "f" + strconv.Itoa(n-10)
	case 17 <= n && n <= 21:
		return "f" + strconv.Itoa(n-11)
	case n == 23 || n == 24:
		return "f" + strconv.Itoa(n-12)
	case n == 200:
		return "paste-start"
	case n == 201:
		return "paste-end"
	}
	return "undefined"
}
