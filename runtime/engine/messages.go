package engine

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/dop251/goja/token"

	"github.com/gonode/gonode/runtime/engine/syntax"
)

// reworded gives V8's wording for an error that goja is making. The interpreter is still at the
// instruction that failed, with its operands on the stack.
func (r *Realm) reworded(message String) String {
	m, text := r.machine, message.String()
	better := ""
	if u := unitOf(m.prg); u != nil && m.pc >= 0 && m.pc < len(m.prg.code) {
		in := originalOf(m.prg.code[m.pc])
		op := strings.TrimLeft(implName(partsOf(in)), "*")
		op = strings.TrimLeft(op[strings.IndexByte(op, '.')+1:], "_")
		better = failure{m, in, op, u.text.Code, min(max(offsetAt(m.prg, m.pc), 0), len(u.text.Code))}.reword(text)
	} else if m.prg == nil && m.sb > 0 && m.sb <= m.sp && m.sp <= len(m.stack) && IsFunction(m.slot(m.sb-1)) {
		better = r.rewordedIn(AsObject(m.slot(m.sb-1)), text, Call{This: m.slot(m.sb - 2), Arguments: m.stack[m.sb:m.sp]})
	}
	if u := unitOf(m.prg); u != nil && u.source.World != nil && better == "" { // its global object is a proxy only by our doing
		if key, ok := strings.CutPrefix(text, "'set' on proxy: trap returned falsish for property "); ok {
			better = "Cannot assign to read only property " + key + " of object '#<Object>'"
		}
	}
	if better = cmp.Or(better, rewordedAnywhere(text)); better != "" {
		return Str(better)
	}
	return message
}

// A failure is an instruction that is throwing.
type failure struct {
	*machine
	in     instruction
	op     string
	code   string
	offset int
}

func (f failure) reword(text string) string {
	notAnObject := strings.HasPrefix(text, "Value is not an object")
	switch op := f.op; {
	case strings.HasPrefix(text, "Cannot read property '") && strings.HasPrefix(op, "get"):
		receiver, key := f.member(0)
		return "Cannot read properties of " + Describe(receiver) + " (reading '" + key + "')"
	case text == "Cannot convert undefined or null to object" && strings.HasPrefix(op, "set"):
		receiver, key := f.member(1)
		return "Cannot set properties of " + Describe(receiver) + " (setting '" + key + "')"
	case (text == "" || strings.HasPrefix(text, "Cannot assign to read only property")) && strings.HasPrefix(op, "set"):
		return f.readOnly()
	case strings.HasPrefix(text, "'set' on proxy") && strings.HasPrefix(op, "set"):
		if receiver, key := f.member(1); IsNamespace(receiver) {
			return "Cannot assign to read only property '" + key + "' of object '[object Module]'"
		}
	case strings.HasPrefix(text, "Receiver is not an object") && strings.HasPrefix(op, "set"):
		receiver, key := f.member(1)
		return "Cannot create property '" + key + "' on " + TypeOf(receiver) + " '" + Describe(receiver) + "'"
	case strings.HasPrefix(text, "Cannot delete property") && op == "deleteElemStrict" && BrandOf(f.peek(1)) == BrandTypedArray:
		return "Cannot delete property '" + Describe(f.peek(0)) + "' of [object " + TypedArrayName(f.peek(1)) + "]"
	case text == "Cannot access a variable before initialization":
		return "Cannot access '" + f.code[f.offset:wordEnd(f.code, f.offset)] + "' before initialization"
	case strings.HasPrefix(op, "call") && strings.HasPrefix(text, "Class constructor cannot"):
		return "Class constructor " + nameOfFunction(AsObject(f.callee())) + " cannot be invoked without 'new'"
	case strings.HasPrefix(op, "call") && (notAnObject || strings.HasPrefix(text, "Object has no member") || strings.HasPrefix(text, "Not a function")):
		return f.expression() + " is not a function"
	case op == "new" && IsConstructor(f.callee()):
		return realmOf(AsObject(f.callee())).rewordedIn(AsObject(f.callee()), text, Call{This: Undefined, Arguments: f.stack[f.sp-int(*operand[uint32](f.in)) : f.sp]})
	case (op == "new" || op == "newVariadic") && (notAnObject || text == "Value is not a constructor"):
		return f.constructed() + " is not a constructor"
	case text == "object is not iterable" || text == "Cannot convert undefined or null to object" && (strings.Contains(op, "iterate") || strings.HasSuffix(op, "Spread")):
		return f.notIterable()
	case notAnObject && strings.HasPrefix(op, "iterate"):
		return "Result of the Symbol.iterator method is not an object"
	case notAnObject && op == "iterNext":
		return "Iterator result " + strings.TrimPrefix(text, "Value is not an object: ") + " is not an object"
	case notAnObject && strings.HasPrefix(op, "getPrivateProp") && IsNullish(f.peek(0)):
		return "Cannot read properties of " + Describe(f.peek(0)) + " (reading '" + f.privateName() + "')"
	case text == "Value is not object coercible" && f.isNestedPattern():
		return "Cannot read properties of " + Describe(f.peek(0)) + " (reading '" + f.firstProperty() + "')"
	case text == "Value is not object coercible":
		return "Cannot destructure " + f.destructured() + "'" + f.subject() + "' as it is " + Describe(f.peek(0)) + "."
	case op == "op_in" && notAnObject:
		return "Cannot use 'in' operator to search for '" + Describe(f.peek(1)) + "' in " + Describe(f.peek(0))
	case op == "op_instanceof" && notAnObject:
		return "Right-hand side of 'instanceof' is not an object"
	case op == "op_instanceof" && strings.HasPrefix(text, "Expecting a function"):
		return "Right-hand side of 'instanceof' is not callable"
	case text == "Class extends value is not a constructor or null":
		return "Class extends value " + Describe(f.peek(0)) + " is not a constructor or null"
	}
	return ""
}

// member returns the receiver and key of a property access, whose operands lie under depth values.
func (f failure) member(depth int) (receiver Value, key string) {
	if strings.Contains(f.op, "Prop") {
		return f.peek(depth), operand[name](f.in).String()
	}
	return f.peek(depth + 1), Describe(f.peek(depth))
}

func (f failure) readOnly() string {
	receiver, key := f.member(1)
	for o := AsObject(receiver); o != nil && BrandOf(o) != BrandProxy; o = o.Prototype() {
		if p, ok := Own(o, key); ok && p.Value == nil {
			return "Cannot set property " + key + " of " + Describe(receiver) + " which has only a getter"
		} else if ok {
			break
		}
	}
	return "Cannot assign to read only property '" + key + "' of " + TypeOf(receiver) + " '" + Describe(receiver) + "'"
}

func (f failure) callee() Value {
	if f.op != "call" && f.op != "new" {
		return Undefined
	}
	return f.peek(int(*operand[uint32](f.in)))
}

func (f failure) notIterable() string {
	v := f.peek(0)
	switch {
	case f.op == "pushSpread":
		return "Spread syntax requires ...iterable[Symbol.iterator] to be a function"
	case f.op == "iterateAsyncP":
		return f.expression() + " is not async iterable"
	case f.op == "iterateP" || f.op == "pushArraySpread" || f.op == "iterate" && !IsNullish(v):
		if after := wordEnd(f.code, f.offset); strings.HasPrefix(f.code[after:], "(") {
			return f.expression() + " is not a function or its return value is not iterable"
		}
		return f.subject() + " is not iterable"
	case f.op == "iterate":
		return Describe(v) + " is not iterable (cannot read property Symbol(Symbol.iterator))"
	}
	return ""
}

// subject names the value on top of the stack by its source, if that is a chain of names.
func (f failure) subject() string {
	text := f.expression()
	if keyword, _ := token.IsKeyword(text); keyword != 0 && text != "this" || text == "of" || text == "(intermediate value)" && AsObject(f.peek(0)) == nil {
		return Describe(f.peek(0))
	}
	return text
}

// destructured names the first property of the pattern that is about to be read.
func (f failure) destructured() string {
	if first := f.firstProperty(); first != "" {
		return "property '" + first + "' of "
	}
	return ""
}

func (f failure) firstProperty() string {
	for _, in := range f.prg.code[f.pc+1 : min(f.pc+4, len(f.prg.code))] {
		if in = originalOf(in); implName(partsOf(in)) == "goja.getProp" {
			return operand[name](in).String()
		}
	}
	return ""
}

// isNestedPattern reports whether an outer pattern has just read the value.
func (f failure) isNestedPattern() bool {
	return f.pc > 0 && implName(partsOf(originalOf(f.prg.code[f.pc-1]))) == "goja._getKey" && f.firstProperty() != ""
}

// privateName returns the first private name from the failing place on.
func (f failure) privateName() string {
	at := f.offset + max(strings.IndexByte(f.code[f.offset:], '#'), 0)
	return f.code[at:wordEnd(f.code, min(at+1, len(f.code)))]
}

func wordEnd(code string, at int) int {
	for at < len(code) && syntax.IsWordByte(code[at]) {
		at++
	}
	return at
}

// constructed returns the name that follows the new at the failing place.
func (f failure) constructed() string {
	rest := strings.TrimSpace(f.code[wordEnd(f.code, f.offset):min(f.offset+200, len(f.code))])
	end := wordEnd(rest, 0)
	for strings.HasPrefix(rest[end:], ".") {
		end = wordEnd(rest, end+1)
	}
	return cmp.Or(rest[:end], "(intermediate value)")
}

// expression reads backwards the chain of names, calls and subscripts that ends at the failing place.
func (f failure) expression() string {
	end := wordEnd(f.code, f.offset)
	rest, text := f.code[max(end-2000, 0):end], ""
	for {
		rest = strings.TrimRight(rest, " \t\r\n")
		start := len(rest)
		for start > 0 && (syntax.IsWordByte(rest[start-1]) || rest[start-1] == '#') {
			start--
		}
		if word := rest[start:]; word != "" {
			if word == "return" || word == "await" {
				break
			}
			before := strings.TrimRight(rest[:start], " \t\r\n")
			if !strings.HasSuffix(before, ".") || strings.HasSuffix(before, "...") {
				return word + text
			}
			rest = strings.TrimSuffix(before[:len(before)-1], "?")
			text = before[len(rest):] + word + text
			continue
		}
		open := openingOf(rest)
		if open < 0 {
			break
		}
		group := rest[open:]
		if rest = rest[:open]; rest == "" || !syntax.IsWordByte(rest[open-1]) && !strings.ContainsAny(rest[open-1:], ")]") {
			if strings.HasPrefix(group, "(0,") {
				return "(0 ," + group[len("(0,"):] + text
			}
			break
		}
		if key, err := strconv.Unquote(strings.ReplaceAll(group[1:len(group)-1], "'", `"`)); group[0] == '(' {
			group = "(...)"
		} else if err == nil {
			group = "." + key
		}
		text = group + text
	}
	return "(intermediate value)" + text
}

// openingOf finds the bracket that the last byte of text closes, or returns -1.
func openingOf(text string) int {
	depth := 0
	for i := len(text) - 1; i >= 0; i-- {
		switch text[i] {
		case ')', ']':
			depth++
		case '(', '[':
			if depth--; depth == 0 {
				return i
			}
		}
		if depth <= 0 {
			break
		}
	}
	return -1
}
