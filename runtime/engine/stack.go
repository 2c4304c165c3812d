package engine

import (
	"errors"
	"fmt"
	"strings"
)

// A frame is one call on the stack, as it was when an error was made.
type frame struct {
	prg              *program // nil for a native function
	pc               int
	function         *Object
	this             Value
	construct, async bool
}

// frames ranges over the running calls, the innermost first.
func (r *Realm) frames(yield func(frame) bool) {
	m := r.machine
	current := callContext{prg: m.prg, pc: m.pc, sb: m.sb, newTarget: m.newTarget}
	for i, c := len(m.callStack), &current; i > 0; i, c = i-1, &m.callStack[i-1] {
		f := frame{prg: c.prg, pc: c.pc, function: AsObject(m.slot(c.sb - 1))}
		if c.prg != nil {
			f.this = m.slot(c.sb)
			f.construct = c.newTarget != nil && m.callStack[i-1].pc == returnsToGo && IsConstructor(f.function)
		} else if f.this = m.slot(c.sb - 2); f.function == nil {
			continue
		}
		if !yield(f) {
			return
		}
	}
}

// shown reports whether V8 would have a frame for the call.
func (f *frame) shown() bool {
	if f.prg != nil {
		return f.prg.src.Name() != "" || unitOf(f.prg) != nil
	}
	called := nameOfFunction(f.function)
	return called != "" && called != "call" && called != "apply" && called != "eval" && !strings.HasPrefix(called, "bound ")
}

// A trace is the state behind an object's stack property: frames, until it is first read.
type trace struct {
	frames []frame
	value  Value
}

// capture records the stack, without the innermost call of above and the calls that it made.
// If that function is not running, the stack is whole, or empty if it must be.
func (r *Realm) capture(above *Object, must bool) trace {
	limit := dataProperty(r.errors.constructor, "stackTraceLimit")
	if limit == nil || !IsNumber(limit) {
		return trace{value: Undefined}
	}
	count, skip := ToLength(limit), 0
	depth := 0
	for f := range r.frames {
		if depth++; f.function == above {
			skip = depth
			break
		} else if !must && !f.construct {
			break
		}
	}
	if count == 0 || must && skip == 0 {
		return trace{}
	}
	frames := make([]frame, 0, min(count, len(r.machine.callStack), 10))
	for f := range r.frames {
		if skip--; skip >= 0 || !f.shown() {
			continue
		}
		if frames = append(frames, f); len(frames) == count {
			return trace{frames: frames}
		}
	}
	if runner := r.machine.curAsyncRunner; runner != nil {
		for _, waiting := range captureAsyncStack(r.machine, nil, runner) {
			if len(frames) < count && waiting.prg != nil {
				frames = append(frames, frame{prg: waiting.prg, pc: waiting.pc - 1, this: Undefined, async: true})
			}
		}
	}
	return trace{frames: frames}
}

// CaptureStack gives o a stack property, as Error.captureStackTrace does. above may be nil.
func (r *Realm) CaptureStack(o, above *Object) {
	captured := r.capture(above, above != nil)
	DefineProperty(o, "stack", r.errors.stack)
	if existing := State[*trace](o); existing != nil {
		*existing = captured
	} else {
		Attach(o, &captured)
	}
}

func (r *Realm) captureStackTrace(c Call) Value {
	o := AsObject(c.Argument(0))
	if o == nil || BrandOf(o) == BrandProxy {
		r.Throwf("TypeError", "Invalid argument %s", Describe(c.Argument(0)))
	}
	above := AsObject(r.machine.slot(r.machine.sb - 1))
	if IsFunction(c.Argument(1)) {
		above = AsObject(c.Argument(1))
	}
	r.CaptureStack(o, above)
	return Undefined
}

// traceOf finds the object that a stack accessor was inherited from.
func traceOf(v Value) (*Object, *trace) {
	for o := AsObject(v); o != nil; {
		if t := State[*trace](o); t != nil {
			return o, t
		}
		if BrandOf(o) == BrandProxy {
			o, _ = ProxyParts(o)
		} else {
			o = o.Prototype()
		}
	}
	return nil, nil
}

func (r *Realm) getStack(c Call) Value {
	owner, t := traceOf(c.This)
	if t == nil {
		return Undefined
	}
	if t.value == nil {
		value := r.formatStack(owner, t.frames)
		*t = trace{value: value, frames: t.frames[:min(len(t.frames), 1)]}
	}
	return t.value
}

func setStack(c Call) Value {
	if _, t := traceOf(c.This); t != nil {
		t.value = c.Argument(0)
	}
	return Undefined
}

func (r *Realm) formatStack(err *Object, frames []frame) Value {
	defer r.Descend()() // an error's message may be its own stack
	state := &r.errors
	if prepare := Get(state.constructor, "prepareStackTrace"); prepare != state.prepare && !state.preparing && IsFunction(prepare) {
		state.preparing = true
		defer func() { state.preparing = false }()
		return r.Call(prepare, state.constructor, err, r.callSites(frames))
	}
	var lines strings.Builder
	for _, f := range frames {
		lines.WriteString("\n    at " + r.describeFrame(f))
	}
	return Concat(r.stackHeader(err), Str(lines.String()))
}

func (r *Realm) stackHeader(err *Object) String {
	if r.StackHeader != nil {
		if header, ok := r.StackHeader(err); ok {
			return Str(header)
		}
	}
	return r.errors.toString(Call{This: err}).(String)
}

func (r *Realm) prepareStackTrace(c Call) Value {
	text := r.stackHeader(c.Argument(0).ToObject(r.VM))
	for _, site := range Elements(c.Argument(1).ToObject(r.VM)) {
		text = Concat(text, Str("\n    at "+ToString(site)))
	}
	return text
}

// A Frame is one call on the JavaScript stack. Lines and columns count from 1.
type Frame struct {
	Function, File string
	Line, Column   int
}

// Frames returns up to limit frames of the scripts now running, the innermost first.
func (r *Realm) Frames(limit int) (list []Frame) {
	for f := range r.frames {
		if len(list) >= limit {
			break
		}
		if u := unitOf(f.prg); u != nil && !u.host {
			site := u.place(f.offset())
			site.Function = f.name()
			list = append(list, site)
		}
	}
	return list
}

// ThrowSite returns where an exception was thrown, or where a syntax error lies, with the text of
// that line and how many columns to underline. thrown is an *Exception or, for a rejection, nil.
func (r *Realm) ThrowSite(v Value, thrown error) (site Frame, line string, width int) {
	if s := State[*syntaxSite](v); s != nil {
		site, line = r.excerpt(s.unit, s.offset)
		return site, line, s.unit.text.TokenWidth(s.offset)
	}
	if site := State[*throwSite](v); site != nil && thrown == nil {
		thrown = site.Exception
	}
	var frames []frame
	if ex, ok := errors.AsType[*Exception](thrown); ok {
		for _, f := range framesOf(ex.Stack()) {
			frames = append(frames, frame{prg: f.prg, pc: f.pc})
		}
	}
	if t := State[*trace](v); t != nil {
		frames = append(frames, t.frames...)
	}
	for _, f := range frames {
		if u := unitOf(f.prg); u != nil && !u.host {
			site, line = r.excerpt(u, f.offset())
			site.Function = f.name()
			break
		}
	}
	return site, line, 1
}

// Excerpt shows the place that ThrowSite finds, as three lines: the file, the text and a caret. It
// is empty if there is no such place, or if the error's stack shows it already.
func (r *Realm) Excerpt(v Value, thrown error) string {
	site, line, width := r.ThrowSite(v, thrown)
	if site.File == "" || bool(State[SiteShown](v)) {
		return ""
	}
	var indent strings.Builder
	for _, c := range line {
		if indent.Len() >= site.Column-1 {
			break
		}
		if c != '\t' {
			c = ' '
		}
		indent.WriteRune(c)
	}
	return fmt.Sprintf("%s:%d\n%s\n%s%s\n", site.File, site.Line, line, indent.String(), strings.Repeat("^", max(width, 1)))
}

// SiteShown is attached to an error whose stack has been given its Excerpt.
type SiteShown bool

// A throwSite remembers where an error was thrown that then became a promise's reason.
type throwSite struct{ *Exception }

func noteThrowSite(thrown *Exception) {
	if BrandOf(thrown.Value()) == BrandError {
		Attach(AsObject(thrown.Value()), &throwSite{thrown})
	}
}
