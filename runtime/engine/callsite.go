package engine

import (
	"cmp"
	"fmt"
	"strings"
)

func (f *frame) name() string {
	if f.function != nil {
		if text := nameOfFunction(f.function); text != "" || f.prg == nil {
			return text
		}
	}
	if u := unitOf(f.prg); u != nil && u.evalCaller != nil && (f.prg.funcName == "" || f.prg.funcName == "anonymous") {
		return "eval"
	}
	return f.prg.funcName.String()
}

func (r *Realm) isTopLevel(f *frame) bool {
	return f.this == nil || IsNullish(f.this) || f.this == r.Global
}

// typeName names the receiver of a method call.
func (r *Realm) typeName(f *frame) string {
	if r.isTopLevel(f) || f.construct {
		return ""
	}
	receiver := f.this.ToObject(r.VM)
	if own := nameOfFunction(receiver); own != "" && IsFunction(receiver) {
		return own
	}
	return constructorName(receiver)
}

// methodName finds the property under which the receiver has the frame's function.
func (r *Realm) methodName(f *frame) string {
	if r.isTopLevel(f) || f.construct || f.function == nil {
		return ""
	}
	receiver := f.this.ToObject(r.VM)
	if own := f.name(); dataProperty(receiver, own) == f.function {
		return own
	}
	for o := receiver; o != nil && BrandOf(o) != BrandProxy && baseOf(o) != nil; o = o.Prototype() {
		for key, stored := range baseOf(o).ownProperties {
			if propertyOf(stored).Value == f.function {
				return key.String()
			}
		}
	}
	return ""
}

func (r *Realm) evalOrigin(u *unit) string {
	caller := u.evalCaller
	if caller.prg == nil {
		return "eval at <anonymous> (unknown source)"
	}
	return "eval at " + cmp.Or(caller.name(), "<anonymous>") + " (" + r.location(caller) + ")"
}

func (r *Realm) location(f *frame) string {
	u := unitOf(f.prg)
	if u == nil {
		return "<anonymous>"
	}
	at := u.place(f.offset())
	if u.evalCaller != nil {
		at.File = r.evalOrigin(u) + ", <anonymous>"
	} else if original, ok := r.mapped(u, at); ok {
		at, at.File = original, shownPath(original.File)
	}
	return fmt.Sprintf("%s:%d:%d", cmp.Or(at.File, "<anonymous>"), at.Line, at.Column)
}

// describeFrame writes a frame as a line of a stack does, after "at".
func (r *Realm) describeFrame(f frame) string {
	called, prefix := f.name(), ""
	if f.async {
		prefix = "async "
	}
	switch receiver, method := r.typeName(&f), r.methodName(&f); {
	case f.construct:
		called = "new " + cmp.Or(called, "<anonymous>")
	case receiver != "":
		if called = cmp.Or(called, method, "<anonymous>"); !strings.ContainsAny(called, " .") {
			called = receiver + "." + called
		}
		if method != "" && method != called && !strings.HasSuffix(called, "."+method) && !strings.HasSuffix(called, " "+method) {
			called += " [as " + method + "]"
		}
	case called == "":
		return prefix + r.location(&f)
	}
	return prefix + called + " (" + r.location(&f) + ")"
}

// callSites returns the frames as Error.prepareStackTrace is given them.
func (r *Realm) callSites(frames []frame) *Object {
	if r.errors.callSite == nil {
		r.errors.callSite = r.callSitePrototype()
	}
	sites := make([]Value, len(frames))
	for i := range frames {
		sites[i] = Attach(r.Create(r.errors.callSite), &frames[i])
	}
	return r.NewArray(sites...)
}

func (r *Realm) callSitePrototype() *Object {
	_, proto := r.NewBuiltinClass("CallSite", 0, func(Call, func() *Object) *Object {
		panic(r.NewError("TypeError", "Not supported"))
	})
	Delete(proto, SymToStringTag)
	method := func(key string, get func(f *frame) Value) {
		DefineMethod(r, proto, key, 0, func(c Call) Value { return get(Receiver[frame](r, c.This, "CallSite."+key)) })
	}
	text := func(key string, get func(f *frame) string) {
		method(key, func(f *frame) Value {
			if s := get(f); s != "" {
				return Str(s)
			}
			return Null
		})
	}
	ofUnit := func(key string, get func(f *frame, u *unit) Value) {
		method(key, func(f *frame) Value {
			if u := unitOf(f.prg); u != nil {
				return get(f, u)
			}
			return Null
		})
	}
	fileName := func(_ *frame, u *unit) Value {
		if u.evalCaller != nil {
			return Undefined
		}
		return Str(u.source.Name)
	}
	start := func(f *frame, u *unit) Frame { return u.place(offsetAt(f.prg, 0)) }
	isEval := func(f *frame) bool { return unitOf(f.prg) != nil && unitOf(f.prg).evalCaller != nil }

	ofUnit("getColumnNumber", func(f *frame, u *unit) Value { return Int(u.place(f.offset()).Column) })
	ofUnit("getEnclosingColumnNumber", func(f *frame, u *unit) Value { return Int(start(f, u).Column) })
	ofUnit("getEnclosingLineNumber", func(f *frame, u *unit) Value { return Int(start(f, u).Line) })
	method("getEvalOrigin", func(f *frame) Value {
		if !isEval(f) {
			return Undefined
		}
		return Str(r.evalOrigin(unitOf(f.prg)))
	})
	ofUnit("getFileName", fileName)
	method("getFunction", func(f *frame) Value { return unlessStrict(f, f.function) })
	text("getFunctionName", (*frame).name)
	ofUnit("getLineNumber", func(f *frame, u *unit) Value { return Int(u.place(f.offset()).Line) })
	text("getMethodName", r.methodName)
	ofUnit("getPosition", func(f *frame, _ *unit) Value { return Int(f.offset()) })
	method("getPromiseIndex", func(*frame) Value { return Null })
	ofUnit("getScriptNameOrSourceURL", fileName)
	method("getThis", func(f *frame) Value { return unlessStrict(f, f.this) })
	text("getTypeName", r.typeName)
	method("isAsync", func(f *frame) Value { return Bool(f.async) })
	method("isConstructor", func(f *frame) Value { return Bool(f.construct) })
	method("isEval", func(f *frame) Value { return Bool(isEval(f)) })
	method("isNative", func(*frame) Value { return False })
	method("isPromiseAll", func(*frame) Value { return False })
	method("isToplevel", func(f *frame) Value { return Bool(r.isTopLevel(f)) })
	text("toString", func(f *frame) string { return r.describeFrame(*f) })
	return proto
}

// unlessStrict hides v if the frame is strict code's.
func unlessStrict(f *frame, v Value) Value {
	if f.prg == nil || f.function == nil || isStrict(f.function) {
		return Undefined
	}
	return v
}
