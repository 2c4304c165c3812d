package engine

import (
	"fmt"
	"strings"
	"unicode/utf16"

	"github.com/dop251/goja/ast"

	"github.com/gonode/gonode/runtime/engine/syntax"
)

// installEval sends the code of eval and of the Function constructors through our own compiling.
func (r *Realm) installEval() {
	var eval *Object
	eval = r.NewFunction("eval", 1, func(c Call) Value {
		code, ok := c.Argument(0).(String)
		if !ok {
			return c.Argument(0)
		}
		// goja compiles a call of the name eval so that the caller's variables can be found.
		m := r.machine
		if caller := m.callStack[len(m.callStack)-1]; caller.prg != nil && m.slot(m.sb-1) == eval {
			if op := implName(partsOf(caller.prg.code[caller.pc])); strings.Contains(op, "callEval") {
				return r.evalDirectly(sourceText(code), caller, strings.HasSuffix(op, "Strict"))
			}
		}
		return r.evalGlobally(sourceText(code), nil)
	})
	Define(r.Global, "eval", eval, Hidden)
	r.intrinsics["eval"] = eval

	r.compileThrough(r.Intrinsic("Function"), "function")
	r.compileThrough(asyncFunctionConstructor(r.VM), "async function")
	baseOf(asyncFunctionConstructor(r.VM)).prototype = r.Intrinsic("Function")
	r.compileThrough(generatorFunctionConstructor(r.VM), "function*")
}

// sourceText converts code to UTF-8, writing each lone surrogate as an escape.
func sourceText(code String) string {
	ascii, units := Contents(code)
	if units == nil {
		return ascii
	}
	var text []byte
	start := 0
	for i := 0; i < len(units); i++ {
		if c := rune(units[i]); i+1 < len(units) && utf16.DecodeRune(c, rune(units[i+1])) > 0xffff {
			i++
		} else if utf16.IsSurrogate(c) {
			text = fmt.Appendf(AppendUTF8(text, units[start:i]), `\u%04x`, c)
			start = i + 1
		}
	}
	return string(AppendUTF8(text, units[start:]))
}

// evalUnit starts a unit that imports as the script now running does.
func (r *Realm) evalUnit(text string) *unit {
	u := &unit{source: Source{Text: text}, evalCaller: &frame{}}
	for f := range r.frames {
		if caller := unitOf(f.prg); caller != nil {
			*u.evalCaller = frame{prg: f.prg, pc: f.pc}
			u.source.Name, u.source.Import, u.source.World = caller.source.Name, caller.source.Import, caller.source.World
			break
		}
	}
	if w := u.source.World; w != nil && w.NoEval || w == nil && r.NoEval {
		r.Throwf("EvalError", "Code generation from strings disallowed for this context")
	}
	return u
}

func (r *Realm) evalGlobally(text string, check func(*syntax.Tree)) Value {
	u := r.evalUnit(text)
	tree := r.parse(u, syntax.Options{Lexical: r.outermost(u).hasLexical})
	if check != nil {
		check(tree)
	}
	return r.Run(&Script{r.generate(u, tree, false, true, r.machine), u})
}

func (r *Realm) evalDirectly(text string, caller callContext, strict bool) Value {
	u := r.evalUnit(text)
	u.direct = true
	if outer := unitOf(caller.prg); outer != nil {
		u.module = outer.module
	}
	inGlobal := true
	for s := caller.stash; s != nil && inGlobal; s = s.outer {
		inGlobal = s.funcType == 0
	}
	tree := r.parse(u, syntax.Options{Strict: strict, Lexical: caller.stash.hasLexical})
	compiled := r.generate(u, tree, strict, inGlobal, r.machine)
	function := r.machine.slot(caller.sb - 1)
	onEntry(programOf(compiled), func(m *machine) {
		m.stash, m.privEnv, m.newTarget, m.stack[m.sb-1] = caller.stash, caller.privEnv, caller.newTarget, function
	})
	return r.Run(&Script{compiled, u})
}

// onEntry has the next run of a program begin with prepare.
func onEntry(p *program, prepare func(*machine)) {
	if len(p.code) == 0 {
		return
	}
	first := p.code[0]
	p.code[0] = step(func(m *machine) {
		p.code[0] = first
		prepare(m)
	})
}

// compileThrough makes a constructor such as Function compile with evalGlobally.
func (r *Realm) compileThrough(constructor *Object, keyword string) {
	construct := func(args []Value, newTarget *Object) *Object {
		parts := []string{""}
		if len(args) > 0 {
			parts = make([]string, len(args))
		}
		for i, arg := range args {
			parts[i] = sourceText(ToJSString(arg))
		}
		last := len(parts) - 1
		head := "(" + keyword + " anonymous(" + strings.Join(parts[:last], ",") + "\n) "
		function := AsObject(r.evalGlobally(head+"{\n"+parts[last]+"\n})", func(tree *syntax.Tree) {
			literal, _ := tree.Program.Body[0].(*ast.ExpressionStatement).Expression.(*ast.FunctionLiteral)
			if literal == nil || len(tree.Program.Body) > 1 || tree.Text.Code == tree.Text.Original && int(literal.Body.LeftBrace) != len(head)+1 {
				r.Throwf("SyntaxError", "Arg string terminates parameters early")
			}
			literal.Name = nil // the body does not see it as a variable
		}))
		Define(function, "name", Str("anonymous"), Configurable)
		SetPrototype(function, PrototypeFor(newTarget, function.Prototype()))
		return function
	}
	replaceBehaviour(constructor, func(c Call) Value { return construct(c.Arguments, nil) }, construct)
}
