package dns

import (
	"context"
	"fmt"
	"math"
	"net/netip"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/net/dns/dnsmessage"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/dns/client"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/perf"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A resolver asks name servers itself. Each query waits on a goroutine of its own, not on the pool.
type resolver struct {
	rt      *runtime.Runtime
	client  client.Client // whose Servers are nil until needed
	pending map[*loop.Request]context.CancelFunc
}

func newResolver(rt *runtime.Runtime, options *js.Object) *resolver {
	option := func(key string, fallback, low, high int) int {
		return rt.CheckInteger(js.Or(js.Get(options, key), js.Int(fallback)), "options."+key, low, high)
	}
	r := &resolver{rt: rt, client: client.Client{
		Timeout:    time.Duration(option("timeout", -1, -1, math.MaxInt32)) * time.Millisecond,
		Tries:      option("tries", 4, 1, math.MaxInt32),
		MaxTimeout: time.Duration(option("maxTimeout", 0, 0, math.MaxUint32)) * time.Millisecond,
	}}
	if r.client.Timeout <= 0 {
		r.client.Timeout = 2 * time.Second
	}
	return r
}

func (m *module) resolverClass(as form) js.Value {
	class := m.rt.NewClass(bind.ClassSpec{Name: "Resolver", Init: func(this *js.Object, c js.Call) {
		js.Attach(this, newResolver(m.rt, js.AsObject(c.Argument(0))))
	}})
	methods := bind.MethodsOf[*resolver](class.Props, "Resolver")
	methods.Method("cancel", 0, func(r *resolver, _ js.Call) js.Value {
		r.cancel()
		return js.Undefined
	})
	methods.Method("setServers", 1, (*resolver).setServers)
	methods.Method("setLocalAddress", 2, (*resolver).setLocalAddress)
	addQueries(methods, as)
	return class.Constructor
}

// addQueries adds what a Resolver and the module itself both have.
func addQueries(methods bind.Methods[*resolver], as form) {
	add := func(name string, op func(*resolver, js.Call) func(outcome)) {
		methods.Props.Method(name, 2, as(1, func(c js.Call) func(outcome) { return op(methods.Find(c.This), c) }))
	}
	methods.Method("getServers", 0, (*resolver).getServers)
	add("resolve", (*resolver).resolve)
	add("reverse", (*resolver).reverse)
	for _, kind := range &kinds {
		add("resolve"+kind.method, func(r *resolver, c js.Call) func(outcome) {
			return r.query(kind, c.Argument(0), js.Get(js.AsObject(c.Argument(1)), "ttl").ToBoolean())
		})
	}
}

func (r *resolver) cancel() {
	for _, cancel := range r.pending {
		cancel()
	}
}

func (r *resolver) configured() client.Client {
	if r.client.Servers == nil {
		r.client.Servers = client.SystemServers()
	}
	return r.client
}

func (r *resolver) getServers(js.Call) js.Value {
	var texts []string
	for _, server := range r.configured().Servers {
		if texts = append(texts, server.String()); server.Port() == client.Port {
			texts[len(texts)-1] = server.Addr().String()
		}
	}
	return r.rt.NewStrings(texts)
}

func (r *resolver) setServers(c js.Call) js.Value {
	servers := []netip.AddrPort{}
	for i, v := range r.rt.CheckArray(c.Argument(0), "servers") {
		text := r.rt.CheckString(v, fmt.Sprintf("servers[%d]", i))
		server, err := netip.ParseAddrPort(text)
		if err != nil {
			server = netip.AddrPortFrom(net.ParseIP(strings.TrimSuffix(strings.TrimPrefix(text, "["), "]")), 0)
		}
		if !server.IsValid() {
			panic(net.InvalidIP(r.rt, v))
		}
		if server.Port() == 0 {
			server = netip.AddrPortFrom(server.Addr(), client.Port)
		}
		servers = append(servers, server)
	}
	if len(r.pending) > 0 {
		panic(r.rt.Error("ERR_DNS_SET_SERVERS_FAILED", `c-ares failed to set servers: "There are pending queries." [%s]`, r.rt.Inspect(c.Argument(0))))
	}
	r.client.Servers = servers
	return js.Undefined
}

func (r *resolver) setLocalAddress(c js.Call) js.Value {
	refuse := func(message string) { panic(r.rt.PlainError("TypeError", "ERR_INVALID_ARG_VALUE", message)) }
	first, second := net.ParseIP(r.rt.CheckString(c.Argument(0), "ipv4")), netip.Addr{}
	if c.Argument(1) != js.Undefined {
		if second = net.ParseIP(r.rt.CheckString(c.Argument(1), "ipv6")); !second.IsValid() {
			refuse("Invalid second argument.")
		}
	}
	if !first.IsValid() {
		refuse("Invalid first argument.")
	}
	if net.Family(first) == net.Family(second) {
		refuse(fmt.Sprintf("Cannot specify two IPv%d addresses.", net.Family(first)))
	}
	if r.client.Local4, r.client.Local6 = first, second; first.Is6() {
		r.client.Local4, r.client.Local6 = second, first
	}
	return js.Undefined
}

func (r *resolver) resolve(c js.Call) func(outcome) {
	name := r.rt.CheckString(js.Or(c.Argument(1), js.Str("A")), "rrtype")
	at := slices.IndexFunc(kinds[:], func(k kind) bool { return k.name() == name })
	if at < 0 {
		panic(r.rt.InvalidArgValue("rrtype", c.Argument(1), "is invalid"))
	}
	return r.query(kinds[at], c.Argument(0), false)
}

func (r *resolver) query(k kind, name js.Value, withTTL bool) func(outcome) {
	hostname := r.rt.CheckString(name, "name")
	return func(done outcome) { r.ask(k, asciiName(hostname), withTTL, "query"+k.label, hostname, done) }
}

func (r *resolver) reverse(c js.Call) func(outcome) {
	text := r.rt.CheckString(c.Argument(0), "name")
	ip := net.ParseIP(text)
	if !ip.IsValid() {
		err := failure(r.rt, client.Code("EINVAL"), "getHostByAddr", text)
		js.Put(err, "errno", js.Int(-int(syscall.EINVAL)))
		panic(err)
	}
	return func(done outcome) {
		r.ask(kind{code: dnsmessage.TypePTR}, client.ReverseName(ip), false, "getHostByAddr", text, done)
	}
}

func (r *resolver) ask(k kind, name string, withTTL bool, call, hostname string, done outcome) {
	rt, asker, cause := r.rt, r.configured(), r.rt.CaptureRequest("QueryWrap")
	if r.pending == nil {
		r.pending = map[*loop.Request]context.CancelFunc{}
		rt.OnClose(r.cancel)
	}
	request, span := new(loop.Request), perf.SpansOf(rt).Begin("dns", call)
	request.Begin(rt.Loop, "QueryWrap")
	ctx, cancel := context.WithCancel(context.Background())
	r.pending[request] = cancel
	go func() {
		defer cancel()
		answers, err := asker.Query(ctx, name, k.code)
		rt.Loop.Post(func() {
			request.End()
			delete(r.pending, request)
			rt.Callback("QueryWrap", cause, func() {
				var result js.Value
				if err == nil {
					result, err = present(rt, k, answers, withTTL)
				}
				if err != nil {
					done(failure(rt, err, call, hostname), nil)
				} else {
					done(nil, result)
					span.End(func() js.Value { return record(rt, "host ttl result", js.Str(hostname), js.Bool(withTTL), result) })
				}
			})
		})
	}()
}
