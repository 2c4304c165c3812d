// Package dotenv reads the files of --env-file, process.loadEnvFile and util.parseEnv.
package dotenv

import "strings"

// Parse returns the variables that text sets. Lines that set nothing are skipped, and the last setting wins.
func Parse(text string) map[string]string {
	variables := map[string]string{}
	text = strings.ReplaceAll(text, "\r", "")
	for text != "" {
		line, next, _ := strings.Cut(text, "\n")
		name, value, assigns := strings.Cut(line, "=")
		start := len(line) - len(strings.TrimLeft(value, blanks))
		name = strings.Trim(strings.TrimPrefix(strings.Trim(name, blanks), "export "), blanks)
		if assigns && name != "" && name[0] != '#' {
			variables[name], next = readValue(text[start:])
		}
		text = next
	}
	return variables
}

const blanks = " \t"

// readValue reads the value that text starts with, and returns the lines that follow it.
func readValue(text string) (value, rest string) {
	if text == "" || !strings.Contains("\"'`", text[:1]) {
		value, rest, _ = strings.Cut(text, "\n")
		value, _, _ = strings.Cut(value, "#")
		return strings.Trim(value, blanks), rest
	}
	value, rest, closed := strings.Cut(text[1:], text[:1])
	if !closed {
		value, rest, _ = strings.Cut(text, "\n")
		return value, rest
	}
	if text[0] == '"' {
		value = strings.ReplaceAll(value, `\n`, "\n")
	}
	_, rest, _ = strings.Cut(rest, "\n")
	return value, rest
}
