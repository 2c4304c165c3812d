package loader

// This file is module.registerHooks. Each hook is given the one registered before it as its next
// step, and the earliest is given the loader's own.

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
func (l *Loader) chain(step string, hooks []*js.Object, subject string, context *js.Object, last func(subject string) *js.Object) *js.Object {
	if len(hooks) == 0 {
		return last(subject)
	}
	passedOn := false
	next := l.NewFunction("nextStep", 2, func(c js.Call) js.Value {
		passedOn = true
		l.Call(l.Intrinsic("Object.assign"), js.Undefined, context, c.Argument(1))
		return l.chain(step, hooks[:len(hooks)-1], js.ToString(c.Argument(0)), context, last)
	})
	result := js.AsObject(l.Call(hooks[len(hooks)-1], js.Undefined, js.Str(subject), context, next))
	if !passedOn && !js.Get(result, "shortCircuit").ToBoolean() {
		panic(l.badResult(step, "true", "shortCircuit", result))
	}
	return result
}

func (l *Loader) badResult(step, expected, key string, result *js.Object) *js.Object {
	return l.TypeError("ERR_INVALID_RETURN_PROPERTY_VALUE", `Expected %s to be returned for the "%s" from the "%s" hook but got %s.`,
		expected, key, step, l.Describe(js.Get(result, key)))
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

func (l *Loader) resolveThroughHooks(system string, request js.Request, parentURL string, own func(js.Request, string) location) location {
	if len(l.hooks.resolve) == 0 {
		return own(request, parentURL)
	}
	context := l.hookContext(system, request.Attributes)
	js.Put(context, "parentURL", optional(parentURL))
	result := l.chain("resolve", l.hooks.resolve, request.Specifier, context, func(specifier string) *js.Object {
		found := own(js.Request{Specifier: specifier, Attributes: attributesIn(context, nil)}, textIn(context, "parentURL"))
		result := l.NewObject()
		js.Put(result, "url", js.Str(found.url))
		js.Put(result, "format", optional(l.likelyFormat(found.url)))
		return result
	})
	if !js.IsString(js.Get(result, "url")) {
		panic(l.badResult("resolve", "a URL string", "url", result))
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

func (l *Loader) loadThroughHooks(system string, at location, own func(location) content) content {
	if len(l.hooks.load) == 0 {
		return own(at)
	}
	context := l.hookContext(system, at.attributes)
	js.Put(context, "format", optional(at.format))
	result := l.chain("load", l.hooks.load, at.url, context, func(url string) *js.Object {
		c := own(location{url, format(textIn(context, "format")), attributesIn(context, nil)})
		result, source := l.NewObject(), js.Null
		if c.text != nil && system == "import" && !c.format.isCommonJS() {
			source = l.NewBuffer([]byte(*c.text))
		} else if c.text != nil {
			source = js.Str(*c.text)
		}
		js.Put(result, "format", optional(c.format))
		js.Put(result, "source", source)
		return result
	})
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
