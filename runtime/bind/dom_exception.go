package bind

import js "github.com/gonode/gonode/runtime/engine"

// A DOMExceptionState is attached to each DOMException.
type DOMExceptionState struct{ Name, Message string }

// legacyCodes is in the order of the codes, which count from 1.
var legacyCodes = [...]struct{ constant, name string }{
	{"INDEX_SIZE_ERR", "IndexSizeError"}, {"DOMSTRING_SIZE_ERR", "DOMStringSizeError"},
	{"HIERARCHY_REQUEST_ERR", "HierarchyRequestError"}, {"WRONG_DOCUMENT_ERR", "WrongDocumentError"},
	{"INVALID_CHARACTER_ERR", "InvalidCharacterError"}, {"NO_DATA_ALLOWED_ERR", "NoDataAllowedError"},
	{"NO_MODIFICATION_ALLOWED_ERR", "NoModificationAllowedError"}, {"NOT_FOUND_ERR", "NotFoundError"},
	{"NOT_SUPPORTED_ERR", "NotSupportedError"}, {"INUSE_ATTRIBUTE_ERR", "InUseAttributeError"},
	{"INVALID_STATE_ERR", "InvalidStateError"}, {"SYNTAX_ERR", "SyntaxError"},
	{"INVALID_MODIFICATION_ERR", "InvalidModificationError"}, {"NAMESPACE_ERR", "NamespaceError"},
	{"INVALID_ACCESS_ERR", "InvalidAccessError"}, {"VALIDATION_ERR", "ValidationError"},
	{"TYPE_MISMATCH_ERR", "TypeMismatchError"}, {"SECURITY_ERR", "SecurityError"},
	{"NETWORK_ERR", "NetworkError"}, {"ABORT_ERR", "AbortError"}, {"URL_MISMATCH_ERR", "URLMismatchError"},
	{"QUOTA_EXCEEDED_ERR", "QuotaExceededError"}, {"TIMEOUT_ERR", "TimeoutError"},
	{"INVALID_NODE_TYPE_ERR", "InvalidNodeTypeError"}, {"DATA_CLONE_ERR", "DataCloneError"},
}

// DOMException returns new DOMException(message, name).
func (r *Realm) DOMException(message, name string) *js.Object {
	return r.Construct(r.DOMExceptionClass(), js.Str(message), js.Str(name))
}

type domExceptionClass struct{ constructor *js.Object }

// DOMExceptionClass returns the DOMException constructor.
func (r *Realm) DOMExceptionClass() *js.Object {
	class, fresh := js.Local[domExceptionClass](r.Realm)
	if !fresh {
		return class.constructor
	}
	class.constructor = js.Attach(r.NewConstructor("DOMException", 0, func(js.Call) js.Value {
		panic(r.NewError("TypeError", "Class constructor DOMException cannot be invoked without 'new'"))
	}, r.constructDOMException), js.NativeClass(true))
	proto := r.On(r.Create(r.Intrinsic("Error.prototype")))
	js.Define(class.constructor, "prototype", proto.Object, 0)
	js.Define(proto.Object, "constructor", class.constructor, js.Hidden)
	proto.Tag("DOMException")
	m := MethodsOf[*DOMExceptionState](proto, "DOMException")
	m.Getter("name", func(e *DOMExceptionState) js.Value { return js.Str(e.Name) })
	m.Getter("message", func(e *DOMExceptionState) js.Value { return js.Str(e.Message) })
	m.Getter("code", func(e *DOMExceptionState) js.Value {
		for i, legacy := range legacyCodes {
			if legacy.name == e.Name {
				return js.Int(i + 1)
			}
		}
		return js.Int(0)
	})
	for i, legacy := range legacyCodes {
		proto.Constant(legacy.constant, js.Int(i+1))
		r.On(class.constructor).Constant(legacy.constant, js.Int(i+1))
	}
	return class.constructor
}

func (r *Realm) constructDOMException(args []js.Value, newTarget *js.Object) *js.Object {
	c := js.Call{Arguments: args}
	state := &DOMExceptionState{Name: "Error", Message: js.ToString(js.Or(c.Argument(0), js.Str("")))}
	err := js.Attach(r.ConstructAs(r.Intrinsic("Error"), newTarget), state)
	if options := js.AsObject(c.Argument(1)); js.IsObject(c.Argument(1)) {
		state.Name = js.ToString(js.Get(options, "name"))
		if js.Has(options, "cause") {
			js.Define(err, "cause", js.Get(options, "cause"), js.Hidden)
		}
	} else if c.Argument(1) != js.Undefined {
		state.Name = js.ToString(c.Argument(1))
	}
	return err
}
