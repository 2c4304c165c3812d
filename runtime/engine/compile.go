package engine

import (
	"errors"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"
)

// Source is program text, with the name that stack traces give it.
type Source struct {
	Name string
	Text string
}

// A Script is compiled source, ready to run in the global scope.
type Script struct{ program *goja.Program }

// Compile compiles a script, or throws a SyntaxError.
func (r *Realm) Compile(source Source) *Script {
	tree, err := goja.Parse(source.Name, source.Text, parser.WithDisableSourceMaps)
	if err != nil {
		panic(r.NewError("SyntaxError", err.Error()))
	}
	program, err := goja.CompileAST(tree, false)
	if err != nil {
		panic(r.NewError("SyntaxError", err.Error()))
	}
	return &Script{program}
}

// Run runs a script, and returns the value of its last statement.
func (r *Realm) Run(script *Script) Value {
	result, err := r.VM.RunProgram(script.program)
	rethrow(err)
	return result
}

// CompileFunction returns a function whose body is the source, or throws a SyntaxError. The source
// may begin with a #! line.
func (r *Realm) CompileFunction(source Source, params ...string) *Object {
	if strings.HasPrefix(source.Text, "#!") {
		source.Text = "//" + source.Text[2:]
	}
	source.Text = "(function (" + strings.Join(params, ", ") + ") {" + source.Text + "\n})"
	return AsObject(r.Run(r.Compile(source)))
}

// A Frame is one call on the JavaScript stack. Lines and columns count from 1.
type Frame struct {
	Function, File string
	Line, Column   int
}

// Frames returns up to limit frames of the scripts now running, the innermost first.
func (r *Realm) Frames(limit int) []Frame {
	frames := scriptFrames(r.VM.CaptureCallStack(0, nil))
	return frames[:min(limit, len(frames))]
}

// ThrowSite returns where an exception was thrown, or where a syntax error lies, with the text of
// that line and how many columns to underline. thrown is an *Exception or, for a rejection, nil.
func (r *Realm) ThrowSite(_ Value, thrown error) (site Frame, line string, width int) {
	if ex, ok := errors.AsType[*Exception](thrown); ok {
		if frames := scriptFrames(ex.Stack()); len(frames) > 0 {
			site = frames[0]
		}
	}
	return site, "", 1
}

func scriptFrames(stack []goja.StackFrame) (frames []Frame) {
	for _, f := range stack {
		if at := f.Position(); at.Filename != "" {
			frames = append(frames, Frame{f.FuncName(), at.Filename, at.Line, at.Column})
		}
	}
	return frames
}
