// Package pathstyle holds the string algorithms of node:path, for POSIX and Windows paths on any system.
//
// They differ from path/filepath in what they keep: a trailing separator survives normalising, and a
// leading dot starts no extension.
package pathstyle

import "strings"

// A Style is a way of writing paths. Its value is the preferred separator.
type Style byte

// The styles of path.posix and path.win32.
const (
	Posix Style = '/'
	Win32 Style = '\\'
)

// Parts are the pieces of a path, as path.parse names them.
type Parts struct{ Root, Dir, Base, Ext, Name string }

// Separator returns what the style puts between segments.
func (s Style) Separator() string {
	if s == Win32 {
		return `\`
	}
	return "/"
}

func (s Style) isSeparator(c byte) bool { return c == '/' || c == byte(s) }

func (s Style) separatorAt(path string, i int) bool {
	return i >= 0 && i < len(path) && s.isSeparator(path[i])
}

// nextSeparator returns the index of the first separator from i on, or the length of path.
func (s Style) nextSeparator(path string, i int) int {
	for i < len(path) && !s.isSeparator(path[i]) {
		i++
	}
	return i
}

func (s Style) skipSeparators(path string, i int) int {
	for s.separatorAt(path, i) {
		i++
	}
	return i
}

// lastSegment finds the final segment at or after floor, ignoring trailing separators.
func (s Style) lastSegment(path string, floor int) (start, end int) {
	end = len(path)
	for end > floor && s.isSeparator(path[end-1]) {
		end--
	}
	start = end
	for start > floor && !s.isSeparator(path[start-1]) {
		start--
	}
	return start, end
}

// collapse writes root, and then the segments of tail with "." and ".." worked out, in the room that
// it is given. Only a relative path may climb above its start.
func (s Style) collapse(room []byte, root, tail string, relative bool) []byte {
	out := append(room[:0], root...)
	floor := len(root)
	for i := 0; i < len(tail); {
		end := s.nextSeparator(tail, i)
		segment := tail[i:end]
		i = end + 1
		switch {
		case segment == "" || segment == ".":
		case segment == ".." && len(out) > floor:
			n := len(out) - 1
			for n > floor && out[n] != byte(s) {
				n--
			}
			out = out[:n]
		case segment != ".." || relative:
			if len(out) > len(root) {
				out = append(out, byte(s))
			}
			out = append(out, segment...)
			if segment == ".." {
				floor = len(out)
			}
		}
	}
	return out
}

// tidy is collapse for normalising: an empty relative path becomes ".", and a trailing separator stays.
func (s Style) tidy(root, tail string, relative, trailing bool) string {
	var room [256]byte
	out := s.collapse(room[:], root, tail, relative)
	if relative && len(out) == len(root) {
		out = append(out, '.')
	}
	if trailing && len(out) > len(root) {
		out = append(out, byte(s))
	}
	if string(out) == tail {
		return tail
	}
	return string(out)
}

// isTidy recognises most of the POSIX paths that normalising would leave as they are.
func isTidy(path string) bool {
	return path != "" && path[0] != '.' && !strings.Contains(path, "//") && !strings.Contains(path, "/.")
}

// IsAbsolute reports whether path starts at a root.
func (s Style) IsAbsolute(path string) bool {
	return s.separatorAt(path, 0) || s == Win32 && hasDrive(path) && s.separatorAt(path, 2)
}

// Normalize works out "." and ".." and repeated separators.
func (s Style) Normalize(path string) string {
	switch {
	case s == Win32:
		return normalizeWin32(path)
	case isTidy(path):
		return path
	case s.IsAbsolute(path):
		return s.tidy("/", path, false, strings.HasSuffix(path, "/"))
	}
	return s.tidy("", path, true, strings.HasSuffix(path, "/"))
}

// Join joins the paths that are not empty, and normalises the result.
func (s Style) Join(paths ...string) string {
	var first string
	var joined strings.Builder
	size := len(paths)
	for _, path := range paths {
		size += len(path)
	}
	joined.Grow(size)
	for _, path := range paths {
		if path == "" {
			continue
		}
		if first == "" {
			first = path
		} else {
			joined.WriteByte(byte(s))
		}
		joined.WriteString(path)
	}
	if s == Win32 {
		return finishJoinWin32(first, joined.String())
	}
	return s.Normalize(joined.String())
}

// Resolve makes an absolute path from paths, right to left. It calls cwd only if none of them is absolute.
func (s Style) Resolve(cwd func() string, paths ...string) string {
	if s == Win32 {
		return resolveWin32(cwd, paths)
	}
	first := len(paths) - 1
	for first >= 0 && !s.IsAbsolute(paths[first]) {
		first--
	}
	path := strings.Join(paths[max(first, 0):], "/")
	if first < 0 {
		if dir := cwd(); dir != "" {
			path = dir + "/" + path
		} else {
			path = "./" + path
		}
	}
	if s.IsAbsolute(path) {
		return s.tidy("/", path, false, false)
	}
	return s.tidy("", path, true, false)
}

// Relative returns the path that leads from one place to the other.
func (s Style) Relative(cwd func() string, from, to string) string {
	if from == to {
		return ""
	}
	target := s.Resolve(cwd, to)
	var room [2][16]string
	up, down := s.appendSegments(room[0][:0], s.Resolve(cwd, from)), s.appendSegments(room[1][:0], target)
	shared := 0
	for shared < min(len(up), len(down)) && (up[shared] == down[shared] || s == Win32 && sameName(up[shared], down[shared])) {
		shared++
	}
	if s == Win32 && shared == 0 && len(up) > 0 && len(down) > 0 {
		return target // another drive or server
	}
	for i := range up {
		up[i] = ".."
	}
	return strings.Join(append(up[shared:], down[shared:]...), s.Separator())
}

func (s Style) appendSegments(segments []string, path string) []string {
	for i := s.skipSeparators(path, 0); i < len(path); i = s.skipSeparators(path, i) {
		start := i
		i = s.nextSeparator(path, i)
		segments = append(segments, path[start:i])
	}
	return segments
}

// rootLength counts the bytes that name a root, with the separator that follows it.
func (s Style) rootLength(path string) int {
	if s == Win32 {
		if _, _, end := splitUNC(path); end > 0 {
			return min(end+1, len(path))
		}
	}
	n := s.driveLength(path)
	if s.separatorAt(path, n) {
		n++
	}
	return n
}

func (s Style) driveLength(path string) int {
	if s == Win32 && hasDrive(path) {
		return 2
	}
	return 0
}

// Dirname returns path without its last segment.
func (s Style) Dirname(path string) string {
	root := s.rootLength(path)
	start, end := s.lastSegment(path, root)
	switch {
	case start == end || start == root:
		if root == 0 {
			return "."
		}
		return path[:root]
	case s == Posix && root == 1 && start == 2:
		return "//"
	}
	return path[:start-1]
}

// Basename returns the last segment of path, less suffix unless that is all there is to it.
func (s Style) Basename(path, suffix string) string {
	if path == suffix {
		return ""
	}
	start, end := s.lastSegment(path, s.driveLength(path))
	if base := path[start:end]; base == suffix {
		return base
	}
	return strings.TrimSuffix(path[start:end], suffix)
}

// Extname returns the last segment's extension, with its dot.
func (s Style) Extname(path string) string { return extension(s.Basename(path, "")) }

func extension(base string) string {
	if dot := strings.LastIndexByte(base, '.'); dot > 0 && base != ".." {
		return base[dot:]
	}
	return ""
}

// Parse splits path into its parts.
func (s Style) Parse(path string) Parts {
	root := s.rootLength(path)
	start, end := s.lastSegment(path, root)
	parts := Parts{Root: path[:root], Dir: path[:root], Base: path[start:end]}
	if start > root {
		parts.Dir = path[:start-1]
	}
	parts.Ext = extension(parts.Base)
	parts.Name = parts.Base[:len(parts.Base)-len(parts.Ext)]
	return parts
}

// Format is the reverse of Parse. Dir overrides Root, and Base overrides Name and Ext.
func (s Style) Format(parts Parts) string {
	base := parts.Base
	if base == "" {
		base = parts.Name
		if parts.Ext != "" {
			base += "." + strings.TrimPrefix(parts.Ext, ".")
		}
	}
	if parts.Dir == "" || parts.Dir == parts.Root {
		return parts.Root + base
	}
	return parts.Dir + s.Separator() + base
}
