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

// clocksChange reports whether the local zone has ever had two offsets.
func clocksChange() bool {
	start, end := time.Unix(0, 0).ZoneBounds()
	return !start.IsZero() || !end.IsZero()
}

// fromWall turns a time value that was reckoned as if the local zone were UTC into the true one.
func fromWall(wall Value) Value {
	if math.IsNaN(wall.ToFloat()) {
		return wall
	}
	return Int(datetext.InZone(time.UnixMilli(wall.ToInteger()), time.Local).UnixMilli())
}

// mendSetter has a local setter work through its twin for UTC, on a date that stands for the clock's face.
func (r *Realm) mendSetter(class *Object, unit string) {
	twin := "Date.prototype.setUTC" + unit
	override(r.Intrinsic("Date.prototype"), "set"+unit, func(c Call, original Func) Value {
		if BrandOf(c.This) != BrandDate || !clocksChange() {
			return original(c)
		}
		wall := r.Call(r.Intrinsic("Date.prototype.getTime"), c.This)
		if math.IsNaN(wall.ToFloat()) && unit != "FullYear" {
			return original(c)
		} else if t := time.UnixMilli(wall.ToInteger()); !math.IsNaN(wall.ToFloat()) {
			wall = Int(t.Add(datetext.Offset(t, time.Local)).UnixMilli())
		}
		wall = r.Call(r.Intrinsic(twin), r.Construct(class, wall), Rest(c, 0)...)
		return r.Call(r.Intrinsic("Date.prototype.setTime"), c.This, fromWall(wall))
	})
}

func (r *Realm) mendDate(class *Object) {
	for _, unit := range [...]string{"FullYear", "Month", "Date", "Hours", "Minutes", "Seconds", "Milliseconds"} {
		r.mendSetter(class, unit)
	}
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
		} else if len(args) > 1 && clocksChange() {
			args = []Value{fromWall(r.Call(r.Intrinsic("Date.UTC"), Undefined, args...))}
		}
		return construct(args, newTarget)
	})
}
