package loader

// This file is the hooks of module.registerHooks and module.register. Each is given the one registered
// before it as its next step, and the earliest is given the loader's own.

import (
	"cmp"
	"slices"
	"strings"

	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/loader/resolve"
)

type hooks struct{ resolve, load []*js.Object }

// AddHooks adds a resolve hook and a load hook, either of which may be nil, and returns how to remove them.
func (l *Loader) AddHooks(resolver, load *js.Object) (remove func()) {
	add := func(list *[]*js.Object, hook *js.Object) func() {
		if hook != nil {
			*list = append(slices.Clip(*list), hook)
		}
		return func() {
			if at := slices.Index(*list, hook); at >= 0 {
				*list, hook = slices.Delete(slices.Clone(*list), at, at+1), nil
			}
		}
	}
	removeResolve, removeLoad := add(&l.hooks.resolve, resolver), add(&l.hooks.load, load)
	return func() {
		removeResolve()
		removeLoad()
	}
}

// chain runs hooks, the last first, and returns the result that they give.
func (l *Loader) chain(name string, hooks []*js.Object, subject string, context *js.Object, last step) *js.Object {
	if len(hooks) == 0 {
		return last(subject, context)
	}
	passedOn := false
	next := l.NewFunction("nextStep", 2, func(c js.Call) js.Value {
		passedOn = true
		l.Call(l.Intrinsic("Object.assign"), js.Undefined, context, c.Argument(1))
		return l.chain(name, hooks[:len(hooks)-1], js.ToString(c.Argument(0)), context, last)
	})
	result := js.AsObject(l.Call(hooks[len(hooks)-1], js.Undefined, js.Str(subject), context, next))
	if !passedOn && !js.Get(result, "shortCircuit").ToBoolean() {
		panic(l.badResult(name, "true", "shortCircuit", result))
	}
	return result
}

// RunAsyncHook calls the "resolve" or "load" hook of a module that module.register named, and returns
// a promise of its result. The hook may be nil.
func (l *Loader) RunAsyncHook(url, name string, hook *js.Object, subject string, context *js.Object) *js.Object {
	own, nextName, argument := l.resolveStep("import", l.find), "nextResolve", "specifier"
	if name == "load" {
		own, nextName, argument = l.loadStep("import", l.readForHook), "nextLoad", "url"
	}
	if hook == nil {
		return l.Resolved(own(subject, context))
	}
	passedOn := false
	next := l.NewFunction(nextName, 2, func(c js.Call) js.Value {
		passedOn = true
		return l.Async(func(d *js.Deferred) {
			js.Assign(context, l.CheckOptions(c.Argument(1), "context"))
			d.Resolve(own(l.CheckString(c.Argument(0), argument), context))
		})
	})
	return l.Then(l.Call(hook, js.Undefined, js.Str(subject), context, next), func(result js.Value) js.Value {
		if !js.IsObject(result) {
			panic(l.TypeError("ERR_INVALID_RETURN_VALUE", `Expected an object to be returned from the "%s '%s' hook's %s()" function but got %s.`,
				url, name, nextName, l.Describe(result)))
		}
		if !passedOn && !js.Get(js.AsObject(result), "shortCircuit").ToBoolean() {
			panic(l.Error("ERR_LOADER_CHAIN_INCOMPLETE", `"%s '%s'" did not call the next hook in its chain and did not explicitly signal a short circuit. `+
				"If this is intentional, include `shortCircuit: true` in the hook's return.", url, name))
		}
		return result
	}, nil)
}

// readForHook gives an asynchronous hook no source for a CommonJS file, which require will read.
func (l *Loader) readForHook(at location) content {
	c := l.read(at)
	if clear(l.compiled); c.format == commonJS {
		c.text = nil
	}
	return c
}

func (l *Loader) badResult(name, expected, key string, result *js.Object) *js.Object {
	return l.TypeError("ERR_INVALID_RETURN_PROPERTY_VALUE", `Expected %s to be returned for the "%s" from the "%s" hook but got %s.`,
		expected, key, name, l.Describe(js.Get(result, key)))
}

func (l *Loader) hookContext(system string, attributes map[string]string) *js.Object {
	conditions := []string{"node", "import", "module-sync", "node-addons"}
	context, given := l.NewObject(), js.Undefined
	if system == "require" {
		conditions = []string{"require", "node", "node-addons", "module-sync"}
	} else {
		given = l.NewObject()
		for key, value := range attributes {
			js.Put(js.AsObject(given), key, js.Str(value))
		}
	}
	js.Put(context, "importAttributes", given)
	js.Put(context, "conditions", l.NewStrings(append(conditions, l.flags.Conditions...)))
	return context
}

// attributesIn returns otherwise if the object has none.
func attributesIn(o *js.Object, otherwise map[string]string) map[string]string {
	given := js.AsObject(js.Get(o, "importAttributes"))
	if given == nil {
		return otherwise
	}
	attributes := map[string]string{}
	for _, key := range js.Keys(given, false) {
		attributes[key.String()] = js.ToString(js.Get(given, js.KeyOf(key)))
	}
	return attributes
}

func textIn(o *js.Object, key string) string {
	if v := js.Get(o, key); js.IsString(v) {
		return js.ToString(v)
	}
	return ""
}

func optional[T ~string](text T) js.Value {
	if text == "" {
		return js.Undefined
	}
	return js.Str(string(text))
}

// A step is the last link of a chain: it takes a specifier or a URL, and gives what a hook would.
type step func(subject string, context *js.Object) *js.Object

// hooked reports whether anything stands before the loader's own step.
func (l *Loader) hooked(system string, hooks []*js.Object) bool {
	return len(hooks) > 0 || system == "import" && l.Relay != nil
}

// relayed returns own, unless another thread's hooks take its place.
func (l *Loader) relayed(system, name string, own step) step {
	if system != "import" || l.Relay == nil {
		return own
	}
	return func(subject string, context *js.Object) *js.Object { return l.Relay(name, subject, context) }
}

func (l *Loader) resolveStep(system string, own func(js.Request, string) location) step {
	return l.relayed(system, "resolve", func(specifier string, context *js.Object) *js.Object {
		defer func(usual []string) { l.resolver.Conditions = usual }(l.resolver.Conditions)
		l.resolver.Conditions = stringsOf(js.Get(context, "conditions"))
		found := own(js.Request{Specifier: specifier, Attributes: attributesIn(context, nil)}, textIn(context, "parentURL"))
		return l.Record(resolvedShape, js.Str(found.url), optional(l.likelyFormat(found.url)))
	})
}

var (
	resolvedShape = js.NewShape("url", "format")
	loadedShape   = js.NewShape("format", "source")
)

func (l *Loader) resolveThroughHooks(system string, request js.Request, parentURL string, own func(js.Request, string) location) location {
	if !l.hooked(system, l.hooks.resolve) {
		return own(request, parentURL)
	}
	context := l.hookContext(system, request.Attributes)
	js.Put(context, "parentURL", optional(parentURL))
	result := l.chain("resolve", l.hooks.resolve, request.Specifier, context, l.resolveStep(system, own))
	if !js.IsString(js.Get(result, "url")) {
		panic(l.badResult("resolve", "a URL string", "url", result))
	}
	if given := js.Get(result, "format"); !js.IsNullish(given) && !js.IsString(given) {
		panic(l.badResult("resolve", "a string", "format", result))
	}
	return location{textIn(result, "url"), format(textIn(result, "format")), attributesIn(result, request.Attributes)}
}

// likelyFormat is the format of a URL, if that can be told without reading it.
func (l *Loader) likelyFormat(url string) format {
	if strings.HasPrefix(url, "node:") {
		return builtinModule
	}
	if path := resolve.FilePath(url); path != "" {
		if f := l.formatOf(path); f != unknownFormat && !f.isUndecided() {
			return f
		}
	}
	return undecided
}

func (l *Loader) loadStep(system string, own func(location) content) step {
	return l.relayed(system, "load", func(url string, context *js.Object) *js.Object {
		c, source := own(location{url, format(textIn(context, "format")), attributesIn(context, nil)}), js.Null
		if c.text != nil && system == "import" && !c.format.isCommonJS() {
			source = l.NewBuffer([]byte(*c.text))
		} else if c.text != nil {
			source = js.Str(*c.text)
		}
		return l.Record(loadedShape, optional(c.format), source)
	})
}

func (l *Loader) loadThroughHooks(system string, at location, own func(location) content) content {
	if !l.hooked(system, l.hooks.load) {
		return own(at)
	}
	context := l.hookContext(system, at.attributes)
	js.Put(context, "format", optional(at.format))
	result := l.chain("load", l.hooks.load, at.url, context, l.loadStep(system, own))
	if given := js.Get(result, "format"); !js.IsNullish(given) && !js.IsString(given) {
		panic(l.badResult("load", "a string", "format", result))
	}
	c, source := content{format: format(textIn(result, "format"))}, js.Get(result, "source")
	if data, isBytes := js.Bytes(source); isBytes {
		c.text = new(string(data))
	} else if js.IsString(source) {
		c.text = new(js.ToString(source))
	} else if !js.IsNullish(source) || c.format != builtinModule && !c.format.isCommonJS() {
		panic(l.badResult("load", "a string, an ArrayBuffer, or a TypedArray", "source", result))
	}
	if c.text != nil && system == "import" {
		c.format = l.decide(cmp.Or(resolve.FilePath(at.url), at.url), *c.text, c.format)
	}
	return c
}
