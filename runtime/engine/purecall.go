package engine

// A call of a built-in that only works out a value is a node like any other.

import "strings"

// pureMethods has the built-ins that neither run a script nor change anything, given the right receiver
// and primitive arguments.
const pureMethods = " String.prototype.charCodeAt String.prototype.charAt String.prototype.codePointAt String.prototype.startsWith " +
	"Math.floor Math.ceil Math.round Math.trunc Math.abs Math.min Math.max Math.imul Math.sqrt Array.isArray " +
	"Map.prototype.get Map.prototype.has Set.prototype.has "

// A pureCall is holder.name(args), where the name is that of one of pureMethods.
type pureCall struct {
	member
	args   []node
	values []Value

	known  *Object // the function that was last found to be one of them
	purity purity
}

// A purity says when a built-in is pure.
type purity uint8

const (
	onPrimitives purity = iota // its arguments are numbers or strings
	onString                   // so is its receiver
	onCodeUnit                 // the same, for charCodeAt, which lexers call for each character
	onCollection               // its receiver is a Map or a Set
	always
)

func purityOf(path string) purity {
	switch class, _, _ := strings.Cut(path, "."); {
	case class == "Math":
		return onPrimitives
	case class == "Array":
		return always
	case class != "String":
		return onCollection
	case strings.HasSuffix(path, "charCodeAt"):
		return onCodeUnit
	}
	return onString
}

// pureCall follows a call, if it is of a method that may be pure.
func (f *fuser) pureCall(args int) bool {
	first := len(f.values) - args - 2
	if first < 0 {
		return false
	}
	method, ok := f.values[first+1].(*member)
	if !ok || !method.isMethod || !strings.Contains(pureMethods, "."+string(method.key)+" ") {
		return false
	}
	call := &pureCall{member: member{holder: f.values[first], site: method.site}, values: make([]Value, args)}
	call.args = append(call.args, f.values[first+2:]...)
	f.values = append(f.values[:first], call)
	return true
}

func (c *pureCall) number(m *machine) number { return numberIn(c.value(m)) }

func (c *pureCall) value(m *machine) Value {
	this := evaluate(c.holder, m)
	function := AsObject(c.get(this))
	if function == nil || function != c.known && !c.recognise(function) {
		return nil
	}
	switch o := AsObject(this); c.purity {
	case onString, onCodeUnit:
		if o != nil {
			return nil
		}
	case onCollection:
		if o == nil || implOf(o).tab != tabs.mapObject && implOf(o).tab != tabs.setObject {
			return nil
		}
	default:
	}
	for i, arg := range c.args {
		v := evaluate(arg, m)
		if v == nil || c.purity < onCollection && !IsNumber(v) && !IsString(v) {
			return nil
		}
		c.values[i] = v
	}
	if text := ifaceOf(this); c.purity == onCodeUnit && text.tab == tabs.ascii && len(c.values) == 1 {
		if index, s := numberIn(c.values[0]).integer, *(*string)(text.data); uint64(index) < uint64(len(s)) {
			return c.realm.integer(int64(s[index]))
		}
	}
	result := (*nativeFuncObject)(implOf(function).data).f(Call{This: this, Arguments: c.values})
	clear(c.values)
	return result
}

func (c *pureCall) recognise(function *Object) bool {
	if implOf(function).tab != tabs.function || nameOfFunction(function) != string(c.key) {
		return false
	}
	for path := range strings.FieldsSeq(pureMethods) {
		if strings.HasSuffix(path, "."+string(c.key)) && c.realm.Intrinsic(path) == function {
			c.known, c.purity = function, purityOf(path)
			return true
		}
	}
	return false
}
