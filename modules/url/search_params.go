package url

import (
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/gonode/gonode/modules/url/weburl"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
	"github.com/gonode/gonode/runtime/inspect/termtext"
)

// searchParams is the state of a URLSearchParams.
type searchParams struct {
	pairs   []weburl.Pair
	changed bool       // since the URL that it belongs to last looked
	object  *js.Object // set if it belongs to a URL
}

// Form returns the text of a URLSearchParams, and whether v is one.
func Form(v js.Value) (string, bool) {
	if p := js.State[*searchParams](v); p != nil {
		return weburl.FormatForm(p.pairs), true
	}
	return "", false
}

func parseQuery(text string) []weburl.Pair { return weburl.ParseForm(strings.TrimPrefix(text, "?")) }

func (m *Module) defineParams() {
	rt := m.rt
	m.params = rt.NewClass(bind.ClassSpec{Name: "URLSearchParams", Style: bind.WebStyle, Init: func(this *js.Object, c js.Call) {
		js.Attach(this, &searchParams{pairs: m.readPairs(c.Argument(0))})
	}})
	js.Attach(m.params.Prototype, runtime.UncloneableClass(true))
	methods := bind.MethodsOf[*searchParams](m.params.Props, "URLSearchParams")
	change := func(name string, length int, f func(pairs *[]weburl.Pair, c js.Call)) {
		methods.Method(name, length, func(p *searchParams, c js.Call) js.Value {
			f(&p.pairs, c)
			p.changed = true
			return js.Undefined
		})
	}
	methods.Getter("size", func(p *searchParams) js.Value { return js.Int(len(p.pairs)) })
	change("append", 2, func(pairs *[]weburl.Pair, c js.Call) {
		pair := m.pair(c)
		*pairs = append(*pairs, pair)
	})
	change("delete", 1, func(pairs *[]weburl.Pair, c js.Call) {
		unwanted := m.selector(c, true)
		*pairs = slices.DeleteFunc(*pairs, unwanted)
	})
	methods.Method("get", 1, func(p *searchParams, c js.Call) js.Value {
		wanted := m.selector(c, false)
		if at := slices.IndexFunc(p.pairs, wanted); at >= 0 {
			return js.Str(p.pairs[at].Value)
		}
		return js.Null
	})
	methods.Method("getAll", 1, func(p *searchParams, c js.Call) js.Value {
		wanted, values := m.selector(c, false), rt.NewArray()
		for _, pair := range p.pairs {
			if wanted(pair) {
				js.Push(values, js.Str(pair.Value))
			}
		}
		return values
	})
	methods.Method("has", 1, func(p *searchParams, c js.Call) js.Value {
		wanted := m.selector(c, true)
		return js.Bool(slices.ContainsFunc(p.pairs, wanted))
	})
	change("set", 2, func(pairs *[]weburl.Pair, c js.Call) {
		pair := m.pair(c)
		named := func(other weburl.Pair) bool { return other.Name == pair.Name }
		at := slices.IndexFunc(*pairs, named)
		if at < 0 {
			at = len(*pairs)
		}
		*pairs = slices.Insert(slices.DeleteFunc(*pairs, named), at, pair)
	})
	change("sort", 0, func(pairs *[]weburl.Pair, _ js.Call) {
		slices.SortStableFunc(*pairs, func(a, b weburl.Pair) int {
			if js.IsASCII(a.Name) || js.IsASCII(b.Name) {
				return strings.Compare(a.Name, b.Name)
			}
			return slices.Compare(utf16.Encode([]rune(a.Name)), utf16.Encode([]rune(b.Name)))
		})
	})
	iterate := func(name string) *js.Object {
		return methods.Method(name, 0, func(p *searchParams, _ js.Call) js.Value { return m.newIterator(&cursor{params: p, view: name}) })
	}
	js.Define(m.params.Prototype, js.SymIterator, iterate("entries"), js.Hidden)
	methods.Method("forEach", 1, func(p *searchParams, c js.Call) js.Value {
		callback, this := rt.CheckFunction(c.Argument(0), "callback"), c.Argument(1)
		for i := 0; i < len(p.pairs); i++ { //nolint:intrange // the callback may change the length
			rt.Call(callback, this, js.Str(p.pairs[i].Value), js.Str(p.pairs[i].Name), c.This)
		}
		return js.Undefined
	})
	iterate("keys")
	iterate("values")
	methods.Method("toString", 0, func(p *searchParams, _ js.Call) js.Value { return js.Str(weburl.FormatForm(p.pairs)) })
	methods.SymbolMethod(inspect.Custom(rt.JS()), 2, m.inspectParams)
}

func (m *Module) pair(c js.Call) weburl.Pair {
	if len(c.Arguments) < 2 {
		panic(m.rt.MissingArgs("name", "value"))
	}
	return weburl.Pair{Name: js.ToString(c.Argument(0)), Value: js.ToString(c.Argument(1))}
}

// selector returns a test for the name that a call gives, and for its value if it may give one.
func (m *Module) selector(c js.Call, byValue bool) func(weburl.Pair) bool {
	if len(c.Arguments) == 0 {
		panic(m.rt.MissingArgs("name"))
	}
	if byValue && c.Argument(1) != js.Undefined {
		wanted := m.pair(c)
		return func(p weburl.Pair) bool { return p == wanted }
	}
	name := js.ToString(c.Argument(0))
	return func(p weburl.Pair) bool { return p.Name == name }
}

// readPairs reads the constructor's argument: a query, an iterable of pairs or a record.
func (m *Module) readPairs(init js.Value) (pairs []weburl.Pair) {
	rt, source := m.rt, js.AsObject(init)
	switch iterator := js.Get(source, js.SymIterator); {
	case js.IsNullish(init):
	case source == nil:
		return parseQuery(js.ToString(init))
	case js.IsFunction(iterator):
		for item := range rt.Iterate(init) {
			var texts []string
			if js.IsFunction(js.Get(js.AsObject(item), js.SymIterator)) {
				for part := range rt.Iterate(item) {
					texts = append(texts, js.ToString(part))
				}
			}
			if len(texts) != 2 {
				panic(rt.TypeError("ERR_INVALID_TUPLE", "Each query pair must be an iterable [name, value] tuple"))
			}
			pairs = append(pairs, weburl.Pair{Name: texts[0], Value: texts[1]})
		}
	case !js.IsNullish(iterator):
		panic(rt.TypeError("ERR_ARG_NOT_ITERABLE", "Query pairs must be iterable"))
	default:
		places := map[string]int{} // keys that differ only in lone surrogates become one
		for _, key := range append(js.Keys(source, false), js.SymbolKeys(source, false)...) {
			pair := weburl.Pair{Name: js.ToString(key), Value: js.ToString(js.Get(source, js.KeyOf(key)))}
			if at, seen := places[pair.Name]; seen {
				pairs[at] = pair
			} else {
				places[pair.Name], pairs = len(pairs), append(pairs, pair)
			}
		}
	}
	return pairs
}

// innerOptions returns the options for what an inspected object holds, or the text for one that is too deep.
func (m *Module) innerOptions(c js.Call) (options inspect.Options, tooDeep js.Value) {
	options = inspect.Defaults(m.rt.JS()).With(c.Argument(1))
	if depth := c.Argument(0); js.IsNumber(depth) {
		if options.Depth = depth.ToFloat() - 1; depth.ToFloat() < 0 {
			return options, m.rt.Invoke(c.Argument(1).ToObject(m.rt.VM), "stylize", js.Str("[Object]"), js.Str("special"))
		}
	}
	return options, nil
}

func (m *Module) inspectParams(p *searchParams, c js.Call) js.Value {
	options, tooDeep := m.innerOptions(c)
	name := js.ToString(js.Get(js.AsObject(js.Get(js.AsObject(c.This), "constructor")), "name"))
	if tooDeep != nil || len(p.pairs) == 0 {
		return js.Or(tooDeep, js.Str(name+" {}"))
	}
	var entries []string
	for _, pair := range p.pairs {
		entries = append(entries, options.Inspect(m.rt.JS(), js.Str(pair.Name))+" => "+options.Inspect(m.rt.JS(), js.Str(pair.Value)))
	}
	return braces(name, entries, termtext.Length(termtext.Strip(strings.Join(entries, ", "))) > options.BreakLength)
}

func braces(name string, entries []string, broken bool) js.Value {
	if broken {
		return js.Str(name + " {\n  " + strings.Join(entries, ",\n  ") + " }")
	}
	return js.Str(name + " { " + strings.Join(entries, ", ") + " }")
}

// A cursor is the state of an iterator over "entries", "keys" or "values".
type cursor struct {
	params *searchParams
	view   string
	next   int
}

func (m *Module) item(it *cursor, at int) js.Value {
	switch pair := it.params.pairs[at]; it.view {
	case "keys":
		return js.Str(pair.Name)
	case "values":
		return js.Str(pair.Value)
	default:
		return m.rt.NewArray(js.Str(pair.Name), js.Str(pair.Value))
	}
}

func (m *Module) newIterator(it *cursor) js.Value {
	const tag = "URLSearchParams Iterator"
	if rt := m.rt; m.iterator == nil {
		m.iterator = rt.Create(rt.Intrinsic("Iterator.prototype"))
		rt.On(m.iterator).Tag(tag)
		methods := bind.MethodsOf[*cursor](rt.On(m.iterator), "URLSearchParamsIterator")
		methods.Method("next", 0, func(it *cursor, _ js.Call) js.Value {
			if it.next >= len(it.params.pairs) {
				return rt.IteratorResult(js.Undefined, true)
			}
			it.next++
			return rt.IteratorResult(m.item(it, it.next-1), false)
		})
		methods.SymbolMethod(inspect.Custom(rt.JS()), 2, func(it *cursor, c js.Call) js.Value {
			options, tooDeep := m.innerOptions(c)
			var items []js.Value
			var entries []string
			for at := it.next; at < len(it.params.pairs); at++ {
				items = append(items, m.item(it, at))
				entries = append(entries, options.Inspect(rt.JS(), items[len(items)-1]))
			}
			return js.Or(tooDeep, braces(tag, entries, strings.Contains(options.Inspect(rt.JS(), rt.NewArray(items...)), "\n")))
		})
	}
	return js.Attach(m.rt.Create(m.iterator), it)
}
