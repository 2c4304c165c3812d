package intl

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/language"

	js "github.com/gonode/gonode/runtime/engine"
)

// A locale is the state of an Intl.Locale.
type locale struct{ tag language.Tag }

func languageOf(tag language.Tag) string {
	base, _, _ := tag.Raw()
	return base.String()
}

func withoutExtensions(tag language.Tag) language.Tag {
	base, script, region := tag.Raw()
	return rebased(language.Und, base, script, region)
}

// rebased returns a tag with other subtags, of which the last two may be zero for none.
func rebased(tag language.Tag, base language.Base, script language.Script, region language.Region) language.Tag {
	name := base.String() + strings.TrimSuffix("-"+script.String(), "-Zzzz") + strings.TrimSuffix("-"+region.String(), "-ZZ")
	composed, _ := language.Compose(language.Make(name), tag.Variants(), tag.Extensions()) // each part is well formed
	return composed
}

func anyLanguage(tag language.Tag) bool {
	index, _ := language.CompactIndex(tag)
	return index != 0
}

func english(tag language.Tag) bool { return languageOf(tag) == "en" }

// parseTag refuses only what is not well formed. A language that is unknown becomes "und".
func (m *module) parseTag(text string) language.Tag {
	for i, subtag := range strings.Split(strings.ToLower(text), "-") {
		letters := strings.Trim(subtag, "abcdefghijklmnopqrstuvwxyz"+either(i > 0, "0123456789", "")) == ""
		if !letters || subtag == "" || len(subtag) > 8 || i == 0 && (len(subtag) == 1 || len(subtag) == 4) {
			m.Throwf("RangeError", "Incorrect locale information provided")
		}
	}
	return language.Make(text)
}

// requested reads a locale, or a list of them.
func (m *module) requested(locales js.Value) (tags []language.Tag) {
	list := []js.Value{locales}
	if locales == js.Undefined {
		return nil
	} else if !js.IsString(locales) && js.State[*locale](locales) == nil {
		list = js.Elements(locales.ToObject(m.VM))
	}
	for _, item := range list {
		if !js.IsString(item) && js.AsObject(item) == nil {
			m.Throwf("TypeError", "Language ID should be string or object.")
		}
		if tag := m.parseTag(js.ToString(item)); !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
	}
	return tags
}

func (m *module) tagList(tags []language.Tag) js.Value {
	list := m.NewArray()
	for _, tag := range tags {
		js.Push(list, js.Str(tag.String()))
	}
	return list
}

// choose returns the first supported one of the requested locales, the environment's and en-US.
func (m *module) choose(locales js.Value, supports func(language.Tag) bool) language.Tag {
	tags := m.requested(locales)
	name, _, _ := strings.Cut(cmp.Or(m.Env.Get("LC_ALL"), m.Env.Get("LC_MESSAGES"), m.Env.Get("LANG")), ".")
	if tag, err := language.Parse(name); err == nil {
		tags = append(tags, tag)
	}
	if at := slices.IndexFunc(tags, supports); at >= 0 {
		return tags[at]
	}
	return language.AmericanEnglish
}

// localeKeys pairs the options of a Locale with their keys in a tag.
var localeKeys = [...][2]string{
	{"calendar", "ca"}, {"collation", "co"}, {"hourCycle", "hc"}, {"caseFirst", "kf"}, {"numberingSystem", "nu"},
}

func (m *module) newLocale(c js.Call) *locale {
	if !js.IsString(c.Argument(0)) && js.AsObject(c.Argument(0)) == nil {
		m.Throwf("TypeError", "First argument to Intl.Locale constructor can't be empty or missing")
	}
	tag, o := m.parseTag(js.ToString(c.Argument(0))), &options{module: m, class: "Locale", given: js.AsObject(c.Argument(1))}
	base, script, region := tag.Raw()
	name := o.peek("language", base.String()) + "-" + o.peek("script", script.String()) + "-" + o.peek("region", region.String())
	base, script, region = m.parseTag(name).Raw()
	tag = rebased(tag, base, script, region)
	var err error
	for _, key := range localeKeys {
		if value := o.peek(key[0], ""); value != "" && err == nil {
			tag, err = tag.SetTypeForKey(key[1], value)
		}
	}
	if numeric := js.Get(o.given, "numeric"); numeric != js.Undefined && err == nil {
		tag, err = tag.SetTypeForKey("kn", js.Bool(numeric.ToBoolean()).String())
	}
	if err != nil {
		m.Throwf("RangeError", "Incorrect locale information provided")
	}
	return &locale{tag}
}

func maximized(tag language.Tag) language.Tag {
	base, _ := tag.Base()
	script, _ := tag.Script()
	region, _ := tag.Region()
	return rebased(tag, base, script, region)
}

func minimized(tag language.Tag) language.Tag {
	full := maximized(tag)
	base, script, region := full.Raw()
	for _, kept := range []struct {
		language.Script
		language.Region
	}{{}, {Region: region}, {Script: script}} {
		if short := rebased(tag, base, kept.Script, kept.Region); maximized(short).String() == full.String() {
			return short
		}
	}
	return full
}

func (m *module) localeClass() js.Value {
	class, proto := m.NewBuiltinClass("Intl.Locale", 1, func(c js.Call, proto func() *js.Object) *js.Object {
		return js.Attach(m.Create(proto()), m.newLocale(c))
	})
	tagOf := func(c js.Call, key string) language.Tag {
		return js.Receiver[locale](m.JS(), c.This, "Intl.Locale.prototype."+key).tag
	}
	getter := func(key string, get func(language.Tag) string) {
		js.DefineGetter(m.JS(), proto, key, func(c js.Call) js.Value {
			if text := get(tagOf(c, key)); text != "" && text != "Zzzz" && text != "ZZ" {
				return js.Str(text)
			}
			return js.Undefined
		})
	}
	js.DefineMethod(m.JS(), proto, "toString", 0, func(c js.Call) js.Value { return js.Str(tagOf(c, "toString").String()) })
	js.DefineMethod(m.JS(), proto, "maximize", 0, func(c js.Call) js.Value {
		return js.Attach(m.Create(proto), &locale{maximized(tagOf(c, "maximize"))})
	})
	js.DefineMethod(m.JS(), proto, "minimize", 0, func(c js.Call) js.Value {
		return js.Attach(m.Create(proto), &locale{minimized(tagOf(c, "minimize"))})
	})
	getter("language", languageOf)
	getter("script", func(tag language.Tag) string { _, script, _ := tag.Raw(); return script.String() })
	getter("region", func(tag language.Tag) string { _, _, region := tag.Raw(); return region.String() })
	getter("baseName", func(tag language.Tag) string { return withoutExtensions(tag).String() })
	for _, key := range localeKeys {
		getter(key[0], func(tag language.Tag) string { return tag.TypeForKey(key[1]) })
	}
	js.DefineMethod(m.JS(), proto, "getWeekInfo", 0, func(c js.Call) js.Value { return m.weekInfo(tagOf(c, "getWeekInfo")) })
	js.DefineGetter(m.JS(), proto, "numeric", func(c js.Call) js.Value { return js.Bool(isNumeric(tagOf(c, "numeric"))) })
	return class
}

func isNumeric(tag language.Tag) bool {
	return strings.Contains(tag.String()+"-", "-kn-") && tag.TypeForKey("kn") != "false"
}

var weekShape = js.NewShape("firstDay", "weekend")

// weekInfo numbers the days from 1 for Monday.
func (m *module) weekInfo(tag language.Tag) js.Value {
	region, _ := tag.Region()
	among := func(regions string) bool { return strings.Contains(regions, region.String()) }
	first, weekend := 1, []js.Value{js.Int(6), js.Int(7)}
	switch {
	case among("AF BH DJ DZ EG IQ IR JO KW LY OM QA SD SY"):
		first = 6
	case among("BD BR CA CO DO ET GT HK HN ID IL IN JM JP KE KH KR LA MM MO MT MX NI NP PA PE PH PK PR PT PY SA SG SV TH TW US VE YE ZA ZW"):
		first = 7
	}
	switch {
	case among("BH DZ EG IL IQ JO KW LY OM QA SA SD SY YE"):
		weekend = []js.Value{js.Int(5), js.Int(6)}
	case among("IN UG"):
		weekend = weekend[1:]
	}
	return m.Record(weekShape, js.Int(first), m.NewArray(weekend...))
}
