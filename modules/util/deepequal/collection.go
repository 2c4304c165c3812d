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
	isSet := js.BrandOf(a) == js.BrandSet
	var wanted, spare []entry
	for key, value := range js.Entries(b) {
		other := js.Lookup(a, key)
		if other != nil && (isSet || c.equal(other, value)) {
			continue
		}
		if !js.IsObject(key) && c.mode != Loose {
			return false
		}
		if wanted = append(wanted, entry{key, value}); other != nil {
			spare = append(spare, entry{key, other})
		}
	}
	if wanted == nil {
		return true
	}
	for key, value := range js.Entries(a) {
		if js.Lookup(b, key) == nil {
			spare = append(spare, entry{key, value})
		}
	}
	for _, want := range wanted {
		matches := func(e entry) bool {
			return c.equal(e.key, want.key) && (isSet || c.equal(e.value, want.value))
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
