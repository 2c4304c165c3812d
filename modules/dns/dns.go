// Package dns is Node's dns and dns/promises modules.
package dns

import (
	"cmp"
	"strings"

	"github.com/gonode/gonode/modules/dns/client"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

type module struct {
	rt       *runtime.Runtime
	order    string
	resolver *resolver // the one that the module's own functions use
}

func (m *module) load(rt *runtime.Runtime) {
	*m = module{rt: rt, order: cmp.Or(rt.Flags.Get("dns-result-order"), "verbatim"), resolver: newResolver(rt, nil)}
}

// An operation checks its arguments, of which the callback is not one, and returns the work to start.
// The callback and promise forms of a function are both made from it.
type operation func(c js.Call) func(done outcome)

// An outcome is given an error, or else a result, which is an object if it has several parts.
type outcome func(err *js.Object, result js.Value, parts ...string)

// A form makes a function from an operation that takes at least so many arguments.
type form func(required int, op operation) js.Func

// Exports returns the exports of dns.
func Exports(rt *runtime.Runtime) js.Value {
	m := runtime.Use(rt, (*module).load)
	exports := m.exports(m.withCallback)
	exports.Value("ADDRCONFIG", js.Int(client.AddressConfig))
	exports.Value("ALL", js.Int(client.All))
	exports.Value("V4MAPPED", js.Int(client.V4Mapped))
	exports.Lazy("promises", func() js.Value { return rt.Require("dns/promises") })
	js.Attach(js.AsObject(js.Get(exports.Object, "lookup")), bind.ResultNames{"address", "family"})
	js.Attach(js.AsObject(js.Get(exports.Object, "lookupService")), bind.ResultNames{"hostname", "service"})
	return exports.Object
}

// PromiseExports returns the exports of dns/promises.
func PromiseExports(rt *runtime.Runtime) js.Value {
	m := runtime.Use(rt, (*module).load)
	return m.exports(m.withPromise).Object
}

func (m *module) exports(as form) bind.Props {
	rt := m.rt
	exports := rt.NewExports()
	exports.Method("lookup", 3, as(1, m.lookup))
	exports.Method("lookupService", 3, as(2, m.lookupService))
	exports.Lazy("Resolver", func() js.Value { return m.resolverClass(as) })
	exports.Method("getDefaultResultOrder", 0, func(js.Call) js.Value { return js.Str(m.order) })
	exports.Method("setDefaultResultOrder", 1, func(c js.Call) js.Value {
		m.order = checkOrder(rt, c.Argument(0), "dnsOrder")
		return js.Undefined
	})
	exports.Method("setServers", 1, func(c js.Call) js.Value {
		replacement := newResolver(rt, nil)
		replacement.setServers(c)
		m.resolver = replacement
		return js.Undefined
	})
	addQueries(bind.Methods[*resolver]{Props: exports, Find: func(js.Value) *resolver { return m.resolver }}, as)
	const codes = "NODATA FORMERR SERVFAIL NOTFOUND NOTIMP REFUSED BADQUERY BADNAME BADFAMILY BADRESP CONNREFUSED TIMEOUT" +
		" FILE NOMEM DESTRUCTION BADSTR BADFLAGS NONAME BADHINTS NOTINITIALIZED LOADIPHLPAPI ADDRGETNETWORKPARAMS CANCELLED"
	for code := range strings.FieldsSeq(codes) {
		exports.Value(code, js.Str("E"+code))
	}
	exports.Value("EOF", js.Str("EOF"))
	return exports
}

func (m *module) withCallback(required int, op operation) js.Func {
	rt := m.rt
	return func(c js.Call) js.Value {
		// The callback follows the required arguments, or the one optional argument.
		last := required
		if len(c.Arguments) > required+1 && !js.IsFunction(c.Argument(required)) {
			last++
		}
		callback := c.Argument(last)
		c.Arguments = c.Arguments[:min(last, len(c.Arguments))]
		start := op(c)
		rt.CheckFunction(callback, "callback")
		start(func(err *js.Object, result js.Value, parts ...string) {
			args := []js.Value{js.Null}
			for _, part := range parts {
				args = append(args, js.Get(js.AsObject(result), part))
			}
			if err != nil {
				args = []js.Value{err}
			} else if parts == nil {
				args = append(args, result)
			}
			rt.Call(callback, js.Undefined, args...)
		})
		return rt.NewObject()
	}
}

func (m *module) withPromise(_ int, op operation) js.Func {
	return func(c js.Call) js.Value {
		start, deferred := op(c), m.rt.NewPromise()
		start(func(err *js.Object, result js.Value, _ ...string) {
			if err != nil {
				deferred.Reject(err)
			} else {
				deferred.Resolve(result)
			}
		})
		return deferred.Promise
	}
}

// failure returns an error such as "getaddrinfo ENOTFOUND example.test".
func failure(rt *runtime.Runtime, cause error, call, hostname string) *js.Object {
	code, errno := cause.Error(), js.Undefined
	if strings.HasSuffix(call, "info") {
		if errno = js.Int(-3008); code == string(client.Again) {
			errno = js.Int(-3001)
		}
	}
	err := rt.NewError("Error", strings.TrimSpace(call+" "+code+" "+hostname))
	js.Put(err, "errno", errno)
	js.Put(err, "code", js.Str(code))
	js.Put(err, "syscall", js.Str(call))
	if hostname != "" {
		js.Put(err, "hostname", js.Str(hostname))
	}
	return err
}
