package assert

import (
	"strings"

	"github.com/gonode/gonode/modules/console"
	"github.com/gonode/gonode/modules/util/myers"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
	"github.com/gonode/gonode/runtime/inspect/termtext"
)

// Where a message that is not asked to be full is cut short.
const (
	longText     = 512
	manyLines    = 50
	contextLines = 5
)

// An explanation words one failure.
type explanation struct {
	failure
	shownActual, shownExpected    string
	full                          bool
	columns                       int
	green, red, blue, gray, plain string // all empty without colours
}

// explain returns the message of an AssertionError.
func (m *module) explain(f failure) string {
	operator := m.text(f.operator)
	hasDiff := operator == "strictEqual" || operator == "deepStrictEqual" || operator == "partialDeepStrictEqual"
	if !js.IsNullish(f.message) && !hasDiff {
		return m.text(f.message)
	}
	options := inspect.Defaults(m.rt.JS())
	options.Compact, options.CustomInspect, options.Depth, options.MaxArrayLength = inspect.CompactNever, false, 1000, inspect.Unlimited
	options.ShowHidden, options.ShowProxy, options.Sorted, options.Getters = false, false, true, "all"
	e := explanation{failure: f, full: f.diff.String() == "full", columns: 80}
	e.shownActual, e.shownExpected = options.Inspect(m.rt.JS(), f.actual), options.Inspect(m.rt.JS(), f.expected)
	if console.OutputHasColors(m.rt, &m.rt.Stderr) {
		e.green, e.red, e.blue, e.gray, e.plain = "\x1b[32m", "\x1b[31m", "\x1b[34m", "\x1b[90m", "\x1b[39m"
	}
	if stderr := m.rt.Stderr.Stream; js.Get(stderr, "isTTY").ToBoolean() {
		e.columns = js.ToLength(js.Get(stderr, "columns"))
	}

	switch {
	case hasDiff:
		title, body := e.difference(operator)
		if f.message.ToBoolean() {
			title = m.text(f.message)
		}
		return title + "\n" + body + "\n"
	case operator == "notDeepStrictEqual":
		return e.sameness(`Expected "actual" not to be strictly deep-equal to:`)
	case operator == "notStrictEqual" && js.AsObject(f.actual) != nil:
		return e.sameness(`Expected "actual" not to be reference-equal to "expected":`)
	case operator == "notStrictEqual":
		return e.sameness(`Expected "actual" to be strictly unequal to:`)
	case operator == "notDeepEqual" && e.shownActual == e.shownExpected:
		return e.shorten("Expected \"actual\" not to be loosely deep-equal to:\n\n"+e.shownActual, 2*longText)
	}
	actual, expected := e.shorten(e.shownActual, longText), e.shorten(e.shownExpected, longText)
	switch operator {
	case "deepEqual":
		return "Expected values to be loosely deep-equal:\n\n" + actual + "\n\nshould loosely deep-equal\n\n" + expected
	case "notDeepEqual":
		return "Expected values not to be loosely deep-equal:\n\n" + actual + "\n\nshould not loosely deep-equal\n\n" + expected
	}
	return actual + " " + operator + " " + expected
}

func (e *explanation) shorten(text string, length int) string {
	if e.full || termtext.Length(text) <= length {
		return text
	}
	head, _ := termtext.Cut(text, length-len("..."))
	return head + "..."
}

// sameness shows the value that should have been another.
func (e *explanation) sameness(title string) string {
	lines := strings.Split(e.shownActual, "\n")
	switch {
	case termtext.Length(e.shownActual) <= 5 && len(lines) == 1:
		return title + " " + e.shownActual
	case len(lines) == 1:
		return title + "\n\n" + e.shownActual
	case len(lines) > manyLines && !e.full:
		lines = append(lines[:manyLines-4], e.blue+"..."+e.plain)
	}
	return title + "\n\n" + strings.Join(lines, "\n") + "\n"
}

// difference shows how two values that should be equal are not.
func (e *explanation) difference(operator string) (title, body string) {
	bothObjects := js.IsObject(e.actual) && js.IsObject(e.expected)
	legend := e.green + "+ actual" + e.plain + " " + e.red + "- expected" + e.plain
	switch {
	case operator == "deepStrictEqual":
		title = "Expected values to be strictly deep-equal:"
	case operator == "partialDeepStrictEqual":
		title = "Expected values to be partially and strictly deep-equal:"
	case bothObjects || js.IsFunction(e.actual) && js.IsFunction(e.expected):
		title = `Expected "actual" to be reference-equal to "expected":`
	default:
		title = "Expected values to be strictly equal:"
	}
	actual, expected := strings.Split(e.shownActual, "\n"), strings.Split(e.shownExpected, "\n")
	if len(actual) == 1 && len(expected) == 1 && !bothObjects {
		return title, e.lineDifference(legend)
	}
	if e.shownActual == e.shownExpected {
		if body = "\n" + e.shownActual; len(actual) > manyLines && !e.full {
			body = "\n... Skipped lines\n" + strings.Join(actual[:manyLines], "\n") + "\n...}"
		}
		return "Values have same structure but are not reference-equal:", body
	}
	added := func(line string) string { return e.green + "+" + e.plain + " " + line }
	if operator == "partialDeepStrictEqual" && e.gray != "" { // what is there unasked is no fault
		legend = e.gray + "actual" + e.plain + " " + e.red + "- expected" + e.plain
		added = func(line string) string { return e.gray + "  " + line + e.plain }
	}
	return title, legend + e.linesDifference(actual, expected, added)
}

// lineDifference shows two values that take one line each.
func (e *explanation) lineDifference(legend string) string {
	actual, expected := []rune(e.shownActual), []rune(e.shownExpected)
	length := termtext.Length(e.shownActual) + termtext.Length(e.shownExpected)
	unquoted := length
	for _, v := range []js.Value{e.actual, e.expected} {
		if js.IsString(v) {
			unquoted -= 2
		}
	}
	if zero := js.Int(0); unquoted <= 12 && !(e.actual.StrictEquals(zero) && e.expected.StrictEquals(zero)) {
		return "\n" + e.shownActual + " !== " + e.shownExpected
	}
	if js.IsString(e.actual) && js.IsString(e.expected) && e.green != "" {
		var text strings.Builder
		for _, edit := range myers.Diff(len(actual), len(expected), func(i, j int) bool { return actual[i] == expected[j] }) {
			switch edit.Side {
			case myers.Actual:
				text.WriteString(e.green + string(actual[edit.Actual]) + e.plain)
			case myers.Expected:
				text.WriteString(e.red + string(expected[edit.Expected]) + e.plain)
			default:
				text.WriteString(e.plain + string(actual[edit.Actual]) + e.plain)
			}
		}
		return e.green + "actual" + e.plain + " " + e.red + "expected" + e.plain + "\n\n" + text.String()
	}
	text := legend + "\n\n" + e.green + "+" + e.plain + " " + e.shownActual + "\n" + e.red + "- " + e.plain + e.shownExpected
	same := 0
	for same < min(len(actual), len(expected)) && actual[same] == expected[same] {
		same++
	}
	if length <= e.columns && same >= 3 && same < len(actual) {
		text += "\n" + strings.Repeat(" ", same+2) + "^"
	}
	return text
}

// linesDifference shows a diff, with a few lines of context after each change and one before it.
func (e *explanation) linesDifference(actual, expected []string, added func(string) string) string {
	var lines, unchanged []string
	var note string
	flush := func(beforeChange bool) {
		n := len(unchanged)
		for i, line := range unchanged {
			switch {
			case i < contextLines || beforeChange && (i == n-1 || n <= contextLines+2):
				lines = append(lines, e.plain+"  "+line)
			case i == contextLines && beforeChange:
				lines, note = append(lines, e.blue+"..."+e.plain), "\n... Skipped lines"
			}
		}
		unchanged = unchanged[:0]
	}
	commas := js.IsObject(e.actual) // an entry has not changed just because another now follows it
	for _, edit := range myers.Diff(len(actual), len(expected), func(i, j int) bool {
		return actual[i] == expected[j] || commas && strings.TrimSuffix(actual[i], ",") == strings.TrimSuffix(expected[j], ",")
	}) {
		switch edit.Side {
		case myers.Actual:
			flush(true)
			lines = append(lines, added(actual[edit.Actual]))
		case myers.Expected:
			flush(true)
			lines = append(lines, e.red+"-"+e.plain+" "+expected[edit.Expected])
		default:
			line := actual[edit.Actual]
			if commas && !strings.HasSuffix(line, ",") {
				line = expected[edit.Expected]
			}
			unchanged = append(unchanged, line)
		}
	}
	flush(false)
	return note + "\n\n" + strings.TrimRight(strings.Join(lines, "\n"), " \n")
}
