package util

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	js "github.com/gonode/gonode/runtime/engine"
)

// An option is one entry of parseArgs's config.options.
type option struct {
	name, short          string
	takesValue, multiple bool
	fallback             js.Value
}

// A token is one option, positional argument or terminator.
type token struct {
	kind          string
	index         int
	name, rawName string
	value, inline js.Value
}

type argsParser struct {
	*module
	options                                 []option
	strict, allowPositionals, allowNegative bool
}

// own reads a setting that no prototype can supply. It returns fallback for null and undefined.
func own(o *js.Object, name string, fallback js.Value) js.Value {
	if o == nil || !js.HasOwn(o, name) || js.IsNullish(js.Get(o, name)) {
		return fallback
	}
	return js.Get(o, name)
}

func (m *module) parseArgs(c js.Call) js.Value {
	rt, config := m.rt, js.AsObject(c.Argument(0))
	var args []js.Value
	if given := own(config, "args", nil); given != nil {
		args = rt.CheckArray(given, "args")
	} else if args = js.Elements(js.AsObject(js.Get(rt.Require("process"), "argv"))); rt.Flags.Has("eval") || rt.Flags.Has("print") {
		args = args[min(1, len(args)):]
	} else {
		args = args[min(2, len(args)):]
	}
	flag := func(name string, fallback bool) bool { return rt.CheckBool(own(config, name, js.Bool(fallback)), name) }
	p := argsParser{module: m, strict: flag("strict", true)}
	p.allowPositionals, p.allowNegative = flag("allowPositionals", !p.strict), flag("allowNegative", false)
	wantTokens, options := flag("tokens", false), rt.CheckObject(own(config, "options", rt.NewObject()), "options")
	for _, name := range js.Keys(options, false) {
		p.options = append(p.options, m.readOption(js.ToString(name), js.Get(options, js.KeyOf(name))))
	}

	values, positionals, tokens := rt.Create(nil), rt.NewArray(), rt.NewArray()
	for _, t := range p.split(args) {
		if t.kind == "option" {
			p.store(values, &t)
		} else if t.kind == "positional" && p.allowPositionals {
			js.Push(positionals, t.value)
		} else if t.kind == "positional" {
			panic(rt.TypeError("ERR_PARSE_ARGS_UNEXPECTED_POSITIONAL", "Unexpected argument '%s'. This command does not take positional arguments", t.value))
		}
		js.Push(tokens, p.export(t))
	}
	for _, o := range p.options {
		if o.fallback != js.Undefined && o.name != "__proto__" && !js.HasOwn(values, o.name) {
			js.Put(values, o.name, o.fallback)
		}
	}
	result := rt.Record(parsedShape, values, positionals)
	if wantTokens {
		js.Put(result, "tokens", tokens)
	}
	return result
}

var (
	parsedShape     = js.NewShape("values", "positionals")
	optionShape     = js.NewShape("kind", "name", "rawName", "index", "value", "inlineValue")
	positionalShape = js.NewShape("kind", "index", "value")
	terminatorShape = js.NewShape("kind", "index")
)

func (p *argsParser) export(t token) js.Value {
	switch t.kind {
	case "option":
		return p.rt.Record(optionShape, js.Str(t.kind), js.Str(t.name), js.Str(t.rawName), js.Int(t.index), t.value, t.inline)
	case "positional":
		return p.rt.Record(positionalShape, js.Str(t.kind), js.Int(t.index), t.value)
	}
	return p.rt.Record(terminatorShape, js.Str(t.kind), js.Int(t.index))
}

func (m *module) readOption(name string, given js.Value) option {
	rt, path := m.rt, "options."+name
	config := rt.CheckObject(given, path)
	kind := own(config, "type", js.Undefined)
	o := option{name: name, takesValue: kind.StrictEquals(js.Str("string")), fallback: js.Undefined}
	if !o.takesValue && !kind.StrictEquals(js.Str("boolean")) {
		panic(rt.InvalidArgType(path+".type", kind, "('string|boolean')"))
	}
	if js.HasOwn(config, "short") {
		if o.short = rt.CheckString(js.Get(config, "short"), path+".short"); utf8.RuneCountInString(o.short) != 1 {
			panic(rt.InvalidArgValue(path+".short", js.Str(o.short), "must be a single character"))
		}
	}
	o.multiple = js.HasOwn(config, "multiple") && rt.CheckBool(js.Get(config, "multiple"), path+".multiple")
	if js.HasOwn(config, "default") {
		o.fallback = js.Get(config, "default")
	}
	checkType := func(v js.Value, name string) {
		if js.TypeOf(v) != kind.String() {
			panic(rt.InvalidArgType(name, v, kind.String()))
		}
	}
	if o.fallback != js.Undefined && o.multiple {
		for i, item := range rt.CheckArray(o.fallback, path+".default") {
			checkType(item, path+".default["+strconv.Itoa(i)+"]")
		}
	} else if o.fallback != js.Undefined {
		checkType(o.fallback, path+".default")
	}
	return o
}

func (p *argsParser) find(name string) (option, bool) {
	if at := slices.IndexFunc(p.options, func(o option) bool { return o.name == name }); at >= 0 {
		return p.options[at], true
	}
	return option{name: name}, false
}

func (p *argsParser) split(args []js.Value) (tokens []token) {
	i, ended := 0, false
	// add takes the next argument as the value of an option that needs one and has none.
	add := func(name, rawName, inline string, hasInline bool) {
		t := token{kind: "option", index: i, name: name, rawName: rawName, value: js.Undefined, inline: js.Undefined}
		if o, _ := p.find(name); hasInline {
			t.value, t.inline = js.Str(inline), js.True
		} else if o.takesValue && i+1 < len(args) && !js.IsNullish(args[i+1]) {
			i++
			t.value, t.inline = args[i], js.False
		}
		tokens = append(tokens, t)
	}
	for ; i < len(args); i++ {
		switch arg := js.ToString(args[i]); {
		case ended || len(arg) < 2 || arg[0] != '-':
			tokens = append(tokens, token{kind: "positional", index: i, value: args[i]})
		case arg == "--":
			tokens, ended = append(tokens, token{kind: "option-terminator", index: i}), true
		case arg[1] == '-':
			name, value, hasValue := strings.Cut(arg[3:], "=")
			add(arg[2:3]+name, arg[:3]+name, value, hasValue)
		default:
			for at, letter := range arg[1:] {
				name, rest := string(letter), arg[1+at+utf8.RuneLen(letter):]
				if long := slices.IndexFunc(p.options, func(o option) bool { return o.short == name }); long >= 0 {
					name = p.options[long].name
				}
				o, _ := p.find(name)
				if add(name, "-"+string(letter), rest, o.takesValue && rest != ""); o.takesValue {
					break
				}
			}
		}
	}
	return tokens
}

func (p *argsParser) store(values *js.Object, t *token) {
	if p.strict {
		p.checkUse(t)
	}
	value := js.Or(t.value, js.True)
	if name, negated := strings.CutPrefix(t.name, "no-"); negated && p.allowNegative && t.value == js.Undefined {
		t.name, value = name, js.False
	}
	switch o, _ := p.find(t.name); {
	case t.name == "__proto__":
	case !o.multiple:
		js.Put(values, t.name, value)
	case js.HasOwn(values, t.name):
		js.Push(js.AsObject(js.Get(values, t.name)), value)
	default:
		js.Put(values, t.name, p.rt.NewArray(value))
	}
}

func (p *argsParser) checkUse(t *token) {
	o, known := p.find(t.name)
	if name, negated := strings.CutPrefix(t.name, "no-"); !known && negated && p.allowNegative {
		o, known = p.find(name)
		known = known && !o.takesValue
	}
	if !known {
		var hint string
		if p.allowPositionals {
			hint = ". To specify a positional argument starting with a '-', place it at the end of the command after '--', as in '-- " + strconv.Quote(t.rawName)
		}
		panic(p.rt.TypeError("ERR_PARSE_ARGS_UNKNOWN_OPTION", "Unknown option '%s'%s", t.rawName, hint))
	}
	usage := "--" + o.name
	if o.short != "" {
		usage = "-" + o.short + ", " + usage
	}
	const invalid = "ERR_PARSE_ARGS_INVALID_OPTION_VALUE"
	switch value := js.ToString(t.value); {
	case o.takesValue && !js.IsString(t.value):
		panic(p.rt.TypeError(invalid, "Option '%s <value>' argument missing", usage))
	case !o.takesValue && t.value != js.Undefined:
		panic(p.rt.TypeError(invalid, "Option '%s' does not take an argument", usage))
	case t.inline == js.False && len(value) > 1 && value[0] == '-':
		example := "'--" + t.name + "=-XYZ'"
		if !strings.HasPrefix(t.rawName, "--") {
			example += " or '" + t.rawName + "-XYZ'"
		}
		panic(p.rt.TypeError(invalid, "Option '%s' argument is ambiguous.\nDid you forget to specify the option argument for '%[1]s'?\n"+
			"To specify an option argument starting with a dash use %s.", t.rawName, example))
	}
}
