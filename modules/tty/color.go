package tty

import (
	"slices"
	"strconv"
	"strings"

	js "github.com/gonode/gonode/runtime/engine"
)

// The depths of colour, in bits.
const (
	plain     = 1
	basic     = 4
	palette   = 8
	trueColor = 24
)

// colorDepth guesses from the environment how many colours a terminal shows.
func colorDepth(env *js.Object) int {
	has := func(name string) bool { return js.Get(env, name) != js.Undefined }
	get := func(name string) string { return js.Or(js.Get(env, name), js.Str("")).String() }
	switch {
	case has("FORCE_COLOR"):
		return max(map[string]int{"": basic, "1": basic, "true": basic, "2": palette, "3": trueColor}[get("FORCE_COLOR")], plain)
	case get("NODE_DISABLE_COLORS") != "" || get("NO_COLOR") != "" || get("TERM") == "dumb":
		return plain
	case get("TMUX") != "":
		return trueColor
	case has("TF_BUILD") && has("AGENT_NAME"):
		return basic
	case has("CI") && slices.ContainsFunc([]string{"CIRCLECI", "GITEA_ACTIONS", "GITHUB_ACTIONS"}, has):
		return trueColor
	case has("CI") && (slices.ContainsFunc([]string{"APPVEYOR", "BUILDKITE", "DRONE", "GITLAB_CI", "TRAVIS"}, has) || get("CI_NAME") == "codeship"):
		return palette
	case has("TEAMCITY_VERSION") && !has("CI") && atLeast(get("TEAMCITY_VERSION"), 9, 1):
		return basic
	case has("CI") || has("TEAMCITY_VERSION"):
		return plain
	}
	switch program := get("TERM_PROGRAM"); {
	case program == "Apple_Terminal", program == "iTerm.app" && !atLeast(get("TERM_PROGRAM_VERSION"), 3, 0):
		return palette
	case program == "iTerm.app", program == "HyperTerm", program == "MacTerm", get("COLORTERM") == "truecolor", get("COLORTERM") == "24bit":
		return trueColor
	case get("COLORTERM") != "":
		return max(depthOf(get("TERM")), basic)
	}
	return depthOf(get("TERM"))
}

func atLeast(version string, major, minor int) bool {
	var numbers []int
	for part := range strings.SplitSeq(version, ".") {
		n, _ := strconv.Atoi(part) // what is no number counts as 0
		numbers = append(numbers, n)
	}
	return slices.Compare(numbers, []int{major, minor}) >= 0
}

// depthOf goes by a terminal's name alone.
func depthOf(name string) int {
	name = strings.ToLower(name)
	anyOf := func(words string, test func(name, word string) bool) bool {
		return slices.ContainsFunc(strings.Fields(words), func(word string) bool { return test(name, word) })
	}
	switch {
	case strings.Contains(name, "truecolor") || anyOf("mosh rxvt-unicode-24bit terminator xterm-kitty", strings.EqualFold):
		return trueColor
	case strings.HasPrefix(name, "xterm-256"):
		return palette
	case anyOf("eterm cygwin dtterm gnome hurd jfbterm konsole kterm mlterm putty st", strings.EqualFold),
		anyOf("ansi color linux direct", strings.Contains), anyOf("con rxvt screen xterm vt100 vt220", strings.HasPrefix):
		return basic
	}
	return plain
}
