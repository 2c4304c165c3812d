package engine

import "strings"

// rawJSON marks the result of JSON.rawJSON.
type rawJSON struct{ text String }

func (r *Realm) newJSON() Value {
	json, memory := r.NewObject(), &jsonMemory{}
	DefineMethod(r, json, "parse", 2, func(c Call) Value {
		source := ToJSString(c.Argument(0))
		if !IsFunction(c.Argument(1)) {
			return r.parseJSON(memory, source, nil)
		}
		record, root := &jsonRecord{}, r.NewObject()
		Put(root, "", r.parseJSON(memory, source, record))
		return (&reviver{r, Callable(c.Argument(1)), source}).revive(root, Str(""), record)
	})
	spare := &jsonWriter{realm: r}
	DefineMethod(r, json, "stringify", 3, func(c Call) Value {
		w := spare // a toJSON method may call this again, or throw
		if spare = nil; w == nil {
			w = &jsonWriter{realm: r}
		}
		text := w.stringify(c.Argument(0), c.Argument(1), c.Argument(2))
		spare = w
		return text
	})
	DefineMethod(r, json, "rawJSON", 1, func(c Call) Value {
		text := ToJSString(c.Argument(0))
		if s := text.String(); s == "" || strings.Trim(s, " \t\r\n") != s || AsObject(r.parseJSON(memory, text, nil)) != nil {
			r.Throwf("SyntaxError", "Invalid value for JSON.rawJSON")
		}
		raw := Attach(r.Create(nil), &rawJSON{text})
		Put(raw, "rawJSON", text)
		return r.Freeze(raw)
	})
	DefineMethod(r, json, "isRawJSON", 1, func(c Call) Value { return Bool(State[*rawJSON](c.Argument(0)) != nil) })
	Define(json, SymToStringTag, Str("JSON"), Configurable)
	return json
}

type reviver struct {
	*Realm
	call   Func
	source String
}

// revive is given a nil record for a value that was not in the text.
func (r *reviver) revive(holder *Object, key Value, record *jsonRecord) Value {
	defer r.Descend()()
	v, context := Get(holder, KeyOf(key)), r.NewObject()
	if record == nil || !record.value.SameAs(v) {
		record = &jsonRecord{}
	}
	member := func(o *Object, key Value) {
		if revived := r.revive(o, key, record.children[nameOf(key)]); revived == Undefined {
			Delete(o, KeyOf(key))
		} else {
			i := implOf(o)
			defineStr.on(i)(i.data, nameOf(key), plainDescriptor(revived), false)
		}
	}
	switch o := AsObject(v); {
	case o == nil && record.value != nil:
		Put(context, "source", r.source.Substring(record.start, record.end))
	case r.isArray(v):
		for i := range Length(o) {
			member(o, ToJSString(Int(i)))
		}
	case o != nil:
		for _, key := range Keys(o, false) {
			member(o, key)
		}
	}
	return Or(r.call(Call{This: holder, Arguments: []Value{key, v, context}}), Undefined)
}
