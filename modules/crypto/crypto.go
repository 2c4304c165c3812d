// Package crypto is node:crypto and Web Crypto.
//
// The algorithms are in the packages beneath this one, which know no JavaScript. Here each operation
// reads its arguments and returns a task, and one task serves the sync, callback and promise forms.
package crypto

import (
	"bytes"
	"errors"
	"strings"

	"github.com/gonode/gonode/modules/crypto/ossl"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A module is one runtime's node:crypto. Each class is made when it is first needed.
type module struct {
	*runtime.Runtime
	exports bind.Props
	classes map[string]*bind.Class
}

func of(rt *runtime.Runtime) *module { return runtime.Use(rt, (*module).load) }

// Exports returns the exports of node:crypto.
func Exports(rt *runtime.Runtime) js.Value { return of(rt).exports.Object }

func (m *module) load(rt *runtime.Runtime) {
	m.Runtime, m.exports, m.classes = rt, rt.NewExports(), map[string]*bind.Class{}
	m.defineHashes()
	m.defineRandom()
	m.defineDerivation()
	m.defineCiphers()
	m.defineKeys()
	m.defineGeneration()
	m.defineSignatures()
	m.defineAgreement()
	m.exportClass("X509Certificate", m.certificateClass)
	m.exportClass("Certificate", m.spkacClass)
	m.exports.LazyMethod("setFips", 1, func(c js.Call) js.Value {
		if c.Argument(0).ToBoolean() {
			panic(m.Unsupported("FIPS mode"))
		}
		return js.Undefined
	})
	m.exports.LazyMethod("getFips", 0, func(js.Call) js.Value { return js.Int(0) })
	m.exports.LazyMethod("secureHeapUsed", 0, func(js.Call) js.Value {
		return m.Record(js.NewShape("total", "used", "utilization", "min"), js.Int(0), js.Int(0), js.Null, js.Int(2))
	})
	m.exports.Lazy("constants", m.constants)
	m.exports.Lazy("webcrypto", m.webCrypto)
	m.exports.Lazy("subtle", func() js.Value { return m.subtle() })
	m.exports.LazyMethod("getRandomValues", 1, m.getRandomValues)
}

// class returns a class by its name, calling define the first time.
func (m *module) class(name string, define func() *bind.Class) *bind.Class {
	if m.classes[name] == nil {
		m.classes[name] = define()
	}
	return m.classes[name]
}

func (m *module) exportClass(name string, class func() *bind.Class) {
	m.exports.Lazy(name, func() js.Value { return class().Constructor })
}

// exportCreator is exportClass for one that also has a function such as createHash.
func (m *module) exportCreator(name string, length int, class func() *bind.Class) {
	m.exportClass(name, class)
	m.exports.LazyMethod("create"+name, length, func(c js.Call) js.Value { return m.Construct(class().Constructor, c.Arguments...) })
}

// A task is the slow part of an operation, which touches no JavaScript and so may run on the pool. It
// returns how to make the result, which does.
type task func() (result func() js.Value, err error)

// now runs a task on the loop's own goroutine.
func (m *module) now(t task) js.Value {
	result, err := t()
	m.check(err)
	return result()
}

// later runs a task on the pool, and gives done either an error or a result. kind is Node's name for
// the request.
func (m *module) later(kind string, t task, done func(failure js.Value, result func() js.Value)) {
	var result func() js.Value
	var err error
	m.Work(kind, func() { result, err = t() }, func() {
		if err != nil {
			done(m.errorOf(err), nil)
		} else {
			done(nil, result)
		}
	})
}

func (m *module) callBack(kind string, t task, callback js.Value) js.Value {
	m.CheckFunction(callback, "callback")
	m.later(kind, t, func(failure js.Value, result func() js.Value) {
		if failure != nil {
			m.Call(callback, js.Undefined, failure)
		} else {
			m.Call(callback, js.Undefined, js.Null, result())
		}
	})
	return js.Undefined
}

// either runs a task now, unless it is given a callback.
func (m *module) either(kind string, t task, callback js.Value) js.Value {
	if callback == js.Undefined {
		return m.now(t)
	}
	return m.callBack(kind, t, callback)
}

// bothForms exports nameSync, and name, which takes a callback after at most so many arguments.
func (m *module) bothForms(name, kind string, arguments int, read func(js.Call) task) {
	m.exports.LazyMethod(name+"Sync", arguments, func(c js.Call) js.Value { return m.now(read(c)) })
	m.exports.LazyMethod(name, arguments+1, func(c js.Call) js.Value {
		rest, callback := splitCallback(c, arguments)
		return m.callBack(kind, read(rest), callback)
	})
}

// splitCallback takes the callback from its place, or from the one before if that is optional.
func splitCallback(c js.Call, place int) (js.Call, js.Value) {
	if js.IsFunction(c.Argument(place - 1)) {
		place--
	}
	return js.Call{This: c.This, Arguments: c.Arguments[:min(place, len(c.Arguments))]}, c.Argument(place)
}

// buffer is the result of a task that makes bytes.
func (m *module) buffer(data []byte, err error) (func() js.Value, error) {
	return func() js.Value { return m.NewBuffer(data) }, err
}

func (m *module) arrayBuffer(data []byte, err error) (func() js.Value, error) {
	return func() js.Value { return m.NewArrayBuffer(data) }, err
}

func boolean(b bool, err error) (func() js.Value, error) {
	return func() js.Value { return js.Bool(b) }, err
}

func (m *module) errorOf(err error) *js.Object { return ErrorOf(m.Runtime, err) }

// ErrorOf returns an error of the packages beneath this one as scripts see it.
func ErrorOf(rt *runtime.Runtime, err error) *js.Object {
	known, ok := errors.AsType[ossl.Error](err)
	if !ok {
		known = ossl.New("ERR_CRYPTO_OPERATION_FAILED", err.Error())
	}
	o := rt.NewError(known.Class, known.Message)
	if parts := strings.Split(known.Message, ":"); len(parts) == 5 && parts[0] == "error" {
		js.Put(o, "library", js.Str(parts[2]))
		js.Put(o, "reason", js.Str(parts[4]))
	}
	if known.Code != "" {
		js.Put(o, "code", js.Str(known.Code))
	}
	return o
}

func (m *module) check(err error) {
	if err != nil {
		panic(m.errorOf(err))
	}
}

// must returns a function that passes on a result or throws its error.
func must[T any](m *module) func(T, error) T {
	return func(v T, err error) T {
		m.check(err)
		return v
	}
}

// view returns the bytes of a string or of binary data. The latter's are not copied.
func (m *module) view(v js.Value, name string, encoding js.Value) []byte {
	if s, ok := v.(js.String); ok {
		if js.IsString(encoding) && encoding.String() == "buffer" {
			encoding = js.Undefined
		}
		return m.CheckEncoding(encoding).Bytes(s)
	}
	data, ok := js.Bytes(v)
	if !ok {
		panic(m.InvalidArgType(name, v, "string", "ArrayBuffer", "Buffer", "TypedArray", "DataView"))
	}
	return data
}

// copied is view for what a task or a key keeps. The result is never nil.
func (m *module) copied(v js.Value, name string) []byte {
	return append([]byte{}, m.view(v, name, js.Undefined)...)
}

// binary is copied for what may not be a string.
func (m *module) binary(v js.Value, name string) []byte {
	data, ok := js.Bytes(v)
	if !ok {
		panic(m.InvalidArgType(name, v, "ArrayBuffer", "Buffer", "TypedArray", "DataView"))
	}
	return bytes.Clone(data)
}

// chunk reads the arguments of an update method.
func (m *module) chunk(data, encoding js.Value) []byte {
	if s, ok := data.(js.String); ok {
		e, _ := bind.ParseEncoding(encoding.String()) // any other name means UTF-8
		if e == bind.Hex && s.Length()%2 != 0 {
			panic(m.InvalidArgValue("encoding", encoding, "is invalid for data of length "+js.Int(s.Length()).String()))
		}
		return e.Bytes(s)
	}
	if !js.IsView(data) {
		panic(m.InvalidArgType("data", data, "string", "Buffer", "TypedArray", "DataView"))
	}
	view, _ := js.Bytes(data)
	return view
}

// encoded returns text if it is given the name of an encoding, and otherwise a Buffer.
func (m *module) encoded(data []byte, encoding js.Value) js.Value {
	if encoding.ToBoolean() {
		if e, known := bind.ParseEncoding(js.ToString(encoding)); known {
			return m.Text(e, data)
		}
	}
	return m.NewBuffer(data)
}

func (m *module) incompatible(a, b string) *js.Object {
	return m.TypeError("ERR_INCOMPATIBLE_OPTION_PAIR", `Option "%s" cannot be used in combination with option "%s"`, a, b)
}

// constants leaves out those of OpenSSL's engines.
func (m *module) constants() js.Value {
	constants := m.On(m.Create(nil))
	for _, c := range []struct {
		name  string
		value int
	}{
		{"SSL_OP_ALL", 2147485776}, {"SSL_OP_ALLOW_NO_DHE_KEX", 1 << 10}, {"SSL_OP_ALLOW_UNSAFE_LEGACY_RENEGOTIATION", 1 << 18},
		{"SSL_OP_CIPHER_SERVER_PREFERENCE", 1 << 22}, {"SSL_OP_CISCO_ANYCONNECT", 1 << 15}, {"SSL_OP_COOKIE_EXCHANGE", 1 << 13},
		{"SSL_OP_CRYPTOPRO_TLSEXT_BUG", 1 << 31}, {"SSL_OP_DONT_INSERT_EMPTY_FRAGMENTS", 1 << 11}, {"SSL_OP_LEGACY_SERVER_CONNECT", 4},
		{"SSL_OP_NO_COMPRESSION", 1 << 17}, {"SSL_OP_NO_ENCRYPT_THEN_MAC", 1 << 19}, {"SSL_OP_NO_QUERY_MTU", 1 << 12},
		{"SSL_OP_NO_RENEGOTIATION", 1 << 30}, {"SSL_OP_NO_SESSION_RESUMPTION_ON_RENEGOTIATION", 1 << 16}, {"SSL_OP_NO_SSLv2", 0}, {"SSL_OP_NO_SSLv3", 1 << 25},
		{"SSL_OP_NO_TICKET", 1 << 14}, {"SSL_OP_NO_TLSv1", 1 << 26}, {"SSL_OP_NO_TLSv1_1", 1 << 28}, {"SSL_OP_NO_TLSv1_2", 1 << 27},
		{"SSL_OP_NO_TLSv1_3", 1 << 29}, {"SSL_OP_PRIORITIZE_CHACHA", 1 << 21}, {"SSL_OP_TLS_ROLLBACK_BUG", 1 << 23},
		{"DH_CHECK_P_NOT_SAFE_PRIME", notSafePrime}, {"DH_CHECK_P_NOT_PRIME", notPrime},
		{"DH_UNABLE_TO_CHECK_GENERATOR", 4}, {"DH_NOT_SUITABLE_GENERATOR", 8}, {"RSA_PKCS1_PADDING", 1}, {"RSA_NO_PADDING", 3},
		{"RSA_PKCS1_OAEP_PADDING", 4}, {"RSA_X931_PADDING", 5}, {"RSA_PKCS1_PSS_PADDING", 6}, {"RSA_PSS_SALTLEN_DIGEST", -1},
		{"RSA_PSS_SALTLEN_MAX_SIGN", -2}, {"RSA_PSS_SALTLEN_AUTO", -2}, {"TLS1_VERSION", 769}, {"TLS1_1_VERSION", 770},
		{"TLS1_2_VERSION", 771}, {"TLS1_3_VERSION", 772}, {"POINT_CONVERSION_COMPRESSED", 2}, {"POINT_CONVERSION_UNCOMPRESSED", 4},
		{"POINT_CONVERSION_HYBRID", 6},
	} {
		constants.Constant(c.name, js.Int(c.value))
	}
	for _, name := range []string{"defaultCoreCipherList", "defaultCipherList"} {
		constants.Lazy(name, func() js.Value { return js.Get(m.Builtin("tls"), "DEFAULT_CIPHERS") })
	}
	return constants.Object
}
