package pathstyle

import (
	"slices"
	"strings"
)

func hasDrive(path string) bool {
	return len(path) >= 2 && path[1] == ':' && 'a' <= path[0]|0x20 && path[0]|0x20 <= 'z'
}

// sameName compares as Windows does, whatever the case.
func sameName(a, b string) bool {
	lower := func(s string) string { return strings.ToLower(strings.ReplaceAll(s, "İ", "i\u0307")) }
	return lower(a) == lower(b)
}

// splitUNC reads a leading \\server\share, and returns the index after it, or 0 if there is none.
func splitUNC(path string) (server, share string, end int) {
	if !Win32.separatorAt(path, 0) || !Win32.separatorAt(path, 1) {
		return "", "", 0
	}
	serverEnd := Win32.nextSeparator(path, 2)
	shareStart := Win32.skipSeparators(path, serverEnd)
	if serverEnd == 2 || shareStart == len(path) {
		return "", "", 0
	}
	end = Win32.nextSeparator(path, shareStart)
	return path[2:serverEnd], path[shareStart:end], end
}

// splitDevice separates the drive, share or device namespace from the rest of path.
func splitDevice(path string) (device, rest string) {
	server, share, end := splitUNC(path)
	switch {
	case server == "." || server == "?":
		return `\\` + server, path[4:]
	case end > 0:
		return `\\` + server + `\` + share, path[end:]
	case hasDrive(path):
		return path[:2], path[2:]
	}
	return "", path
}

// reservedPrefix returns the "CON:" or similar that path starts with.
func reservedPrefix(path string) string {
	name, _, found := strings.Cut(path, ":")
	if found && isReserved(name) {
		return path[:len(name)+1]
	}
	return ""
}

func isReserved(name string) bool {
	if len(name) < 3 || len(name) > 5 {
		return false
	}
	switch number := name[3:]; strings.ToUpper(name[:3]) {
	case "CON", "PRN", "AUX", "NUL":
		return number == ""
	case "COM", "LPT":
		return len(number) == 1 && '1' <= number[0] && number[0] <= '9' || number == "¹" || number == "²" || number == "³"
	}
	return false
}

func normalizeWin32(path string) string {
	device, rest := splitDevice(path)
	trailing := Win32.separatorAt(path, len(path)-1)
	if Win32.IsAbsolute(path) {
		if reserved := reservedPrefix(rest); reserved != "" && (device == `\\.` || device == `\\?`) {
			device, rest = `\\?\`+reserved, rest[len(reserved):]
		}
		return Win32.tidy(device+`\`, rest, false, trailing)
	}
	if reserved := reservedPrefix(path); reserved != "" {
		return Win32.tidy(`.\`+reserved, path[len(reserved):], true, trailing)
	}
	tidy := Win32.tidy(device, rest, true, trailing)
	// A relative path must not come out looking like a drive or a stream.
	if device == "" && (hasDrive(tidy) || strings.HasSuffix(path, ":") || strings.Contains(path, ":/") || strings.Contains(path, `:\`)) {
		return `.\` + tidy
	}
	return tidy
}

func finishJoinWin32(first, joined string) string {
	// Joining makes a UNC path only if the first piece began one.
	if leading := Win32.skipSeparators(joined, 0); leading >= 2 && (leading > 2 || len(first) <= 2) {
		joined = `\` + joined[leading:]
	}
	for segment := range strings.SplitSeq(joined, `\`) {
		if reservedPrefix(segment) != "" {
			return strings.ReplaceAll(joined, "/", `\`)
		}
	}
	return normalizeWin32(joined)
}

func resolveWin32(cwd func() string, paths []string) string {
	var device string
	var tails []string
	absolute := false
	// take adds a path to the left of those taken so far, unless it lies on another device.
	take := func(path string) {
		own, rest := splitDevice(path)
		if device == "" {
			device = own
		} else if own != "" && !sameName(own, device) {
			return
		}
		if !absolute {
			tails, absolute = append(tails, rest), Win32.IsAbsolute(path)
		}
	}
	for _, path := range slices.Backward(paths) {
		take(path)
	}
	if !absolute || device == "" {
		dir := cwd()
		if device != "" && hasDrive(dir) && !sameName(dir[:2], device) {
			dir = device + `\`
		}
		take(dir)
	}
	slices.Reverse(tails)
	if absolute {
		device += `\`
	}
	if resolved := Win32.collapse(nil, device, strings.Join(tails, `\`), !absolute); len(resolved) > 0 {
		return string(resolved)
	}
	return "."
}

// Namespaced returns the \\?\ form of a Windows path. A POSIX path has no other form.
func (s Style) Namespaced(cwd func() string, path string) string {
	if s == Posix || path == "" {
		return path
	}
	resolved := s.Resolve(cwd, path)
	switch {
	case len(resolved) <= 2:
		return path
	case strings.HasPrefix(resolved, `\\`) && resolved[2] != '?' && resolved[2] != '.':
		return `\\?\UNC\` + resolved[2:]
	case hasDrive(resolved) && resolved[2] == '\\':
		return `\\?\` + resolved
	}
	return resolved
}
