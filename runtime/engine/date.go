package engine

import (
	"math"
	"time"

	"github.com/gonode/gonode/runtime/engine/datetext"
)

func parseDate(text Value) Value {
	if t, ok := datetext.Parse(ToString(text), time.Local); ok && math.Abs(float64(t.UnixMilli())) <= 8.64e15 {
		return Int(t.UnixMilli())
	}
	return Num(math.NaN())
}

func (r *Realm) mendDate(class *Object) {
	r.localise("Date", "toLocaleString", "toLocaleDateString", "toLocaleTimeString", "toString", "toTimeString")
	r.guardMethods(r.Intrinsic("Date.prototype"))
	replace(class, "parse", func(c Call) Value { return parseDate(c.Argument(0)) })
	construct := *constructorSlot(class)
	now := func(Call) Value { return r.Call(r.Intrinsic("Date.prototype.toString"), r.Construct(class)) }
	replaceBehaviour(class, now, func(args []Value, newTarget *Object) *Object {
		if len(args) == 1 && BrandOf(args[0]) != BrandDate {
			if args = []Value{ToPrimitive(args[0], "default")}; IsString(args[0]) {
				args[0] = parseDate(args[0])
			}
		}
		return construct(args, newTarget)
	})
}
