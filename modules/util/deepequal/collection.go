package deepequal

import (
	"slices"

	js "github.com/gonode/gonode/runtime/engine"
)

type entry struct{ key, value js.Value }

// sameEntries compares two maps, or two sets, in any order. Entries that have the very same key pair
// off at once, and each of the rest looks for an equal one among those that are left.
func (c *comparison) sameEntries(a, b *js.Object) bool {
	if !c.enough(js.CollectionSize(a), js.CollectionSize(b)) {
		return false
	}
	class := "Set"
	if js.BrandOf(a) == js.BrandMap {
		class = "Map"
	}
	has, get := c.rt.Intrinsic(class+".prototype.has"), c.rt.Intrinsic("Map.prototype.get")
	shared := func(key js.Value, other *js.Object) bool { return c.rt.Call(has, other, key).ToBoolean() }

	var wanted, spare []entry
	for key, value := range js.Entries(b) {
		present := shared(key, a)
		if present && (class == "Set" || c.equal(c.rt.Call(get, a, key), value)) {
			continue
		}
		if !js.IsObject(key) && c.mode != Loose {
			return false
		}
		if wanted = append(wanted, entry{key, value}); present {
			spare = append(spare, entry{key, c.rt.Call(get, a, key)})
		}
	}
	if wanted == nil {
		return true
	}
	for key, value := range js.Entries(a) {
		if !shared(key, b) {
			spare = append(spare, entry{key, value})
		}
	}
	for _, want := range wanted {
		matches := func(e entry) bool {
			return c.equal(e.key, want.key) && (class == "Set" || c.equal(e.value, want.value))
		}
		// Trying the two ends first keeps the same order, and the reverse, linear.
		switch last := len(spare) - 1; {
		case last < 0:
			return false
		case matches(spare[0]):
			spare = spare[1:]
		case last > 0 && matches(spare[last]):
			spare = spare[:last]
		default:
			at := slices.IndexFunc(spare[1:max(last, 1)], matches) + 1
			if at == 0 {
				return false
			}
			spare = slices.Delete(spare, at, at+1)
		}
	}
	return true
}
