package inspect

import (
	"math"

	js "github.com/gonode/gonode/runtime/engine"
)

// Unlimited is the value of a limit that is never reached.
const Unlimited = math.MaxInt32

// Values of Options.Compact that are no count of levels.
const (
	CompactNever  = 0  // each entry has its own line
	CompactAlways = -1 // entries and braces share lines as far as they fit
)

// Options are those of util.inspect. Start from Defaults.
type Options struct {
	Depth                                                 float64 // NaN stands for null, which is no limit either
	MaxArrayLength, MaxStringLength, BreakLength, Compact int
	ShowHidden, Colors, CustomInspect, ShowProxy          bool
	NumericSeparator, Sorted                              bool
	Getters                                               string // which to run: "", "get", "set" or "all"

	settings *settings
	fatal    bool       // an error with no frames goes without brackets, since on Node it would have had some of Node's own
	compare  js.Value   // orders entries in place of Sorted's own order
	stylize  js.Value   // a script's own way to colour
	extra    *js.Object // holds options that only custom functions know
}

// Defaults returns the options of util.inspect.defaultOptions.
func Defaults(r *js.Realm) Options {
	s := settingsOf(r)
	if s.defaults != nil {
		return s.original.With(s.defaults)
	}
	return s.original
}

// Listing says which of an object's keys are shown.
func (o *Options) Listing() js.Listing {
	if o.ShowHidden {
		return js.WithSymbols | js.WithHidden
	}
	return js.WithSymbols
}

// With returns the options with those of a script's object laid over them.
func (o Options) With(options js.Value) Options {
	given := js.AsObject(options)
	if given == nil {
		return o
	}
	for _, key := range js.Keys(given, false) {
		if !o.set(key.String(), js.Get(given, js.KeyOf(key))) && o.extra == nil {
			o.extra = given
		}
	}
	return o
}

func (o *Options) set(name string, v js.Value) (known bool) {
	switch name {
	case "depth":
		if o.Depth = math.NaN(); v != js.Null {
			o.Depth = js.ToNumber(v)
		}
	case "maxArrayLength":
		o.MaxArrayLength = limit(v)
	case "maxStringLength":
		o.MaxStringLength = limit(v)
	case "breakLength":
		o.BreakLength = limit(v)
	case "compact":
		if o.Compact = CompactNever; v == js.True {
			o.Compact = CompactAlways
		} else if js.IsNumber(v) {
			o.Compact = limit(v)
		}
	case "showHidden":
		o.ShowHidden = v.ToBoolean()
	case "colors":
		o.Colors = v.ToBoolean()
	case "customInspect":
		o.CustomInspect = v.ToBoolean()
	case "showProxy":
		o.ShowProxy = v.ToBoolean()
	case "numericSeparator":
		o.NumericSeparator = v.ToBoolean()
	case "sorted":
		if o.Sorted, o.compare = v.ToBoolean(), nil; js.IsFunction(v) {
			o.compare = v
		}
	case "getters":
		if o.Getters = ""; v == js.True {
			o.Getters = "all"
		} else if js.IsString(v) {
			o.Getters = v.String()
		}
	case "stylize":
		if o.stylize = nil; js.IsFunction(v) {
			o.stylize = v
		}
	default:
		return false
	}
	return true
}

func limit(v js.Value) int {
	if n := js.ToNumber(v); v != js.Null && n < Unlimited {
		return int(max(n, 0))
	}
	return Unlimited
}

func limitValue(n int) js.Value {
	if n == Unlimited {
		return js.Num(math.Inf(1))
	}
	return js.Int(n)
}

func depthValue(depth float64) js.Value {
	if math.IsNaN(depth) {
		return js.Null
	}
	return js.Num(depth)
}

// Export adds the options to an object, in the form that With reads.
func (o Options) Export(to *js.Object) *js.Object {
	compact, getters := js.Bool(o.Compact == CompactAlways), js.Bool(o.Getters == "all")
	if o.Compact > 0 {
		compact = limitValue(o.Compact)
	}
	if o.Getters == "get" || o.Getters == "set" {
		getters = js.Str(o.Getters)
	}
	js.Put(to, "showHidden", js.Bool(o.ShowHidden))
	js.Put(to, "depth", depthValue(o.Depth))
	js.Put(to, "colors", js.Bool(o.Colors))
	js.Put(to, "customInspect", js.Bool(o.CustomInspect))
	js.Put(to, "showProxy", js.Bool(o.ShowProxy))
	js.Put(to, "maxArrayLength", limitValue(o.MaxArrayLength))
	js.Put(to, "maxStringLength", limitValue(o.MaxStringLength))
	js.Put(to, "breakLength", limitValue(o.BreakLength))
	js.Put(to, "compact", compact)
	js.Put(to, "sorted", js.Or(o.compare, js.Bool(o.Sorted)))
	js.Put(to, "getters", getters)
	js.Put(to, "numericSeparator", js.Bool(o.NumericSeparator))
	if o.extra != nil {
		for _, key := range js.Keys(o.extra, false) {
			if key := js.KeyOf(key); !js.HasOwn(to, key) {
				js.Put(to, key, js.Get(o.extra, key))
			}
		}
	}
	return to
}
