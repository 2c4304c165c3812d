package dns

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/gonode/gonode/modules/dns/client"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/perf"
	"github.com/gonode/gonode/modules/url/weburl"
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

type lookupOptions struct {
	family int
	hints  client.Hints
	all    bool
	order  string
}

func checkOrder(rt *runtime.Runtime, v js.Value, name string) string {
	return rt.CheckOneOf(v, name, "verbatim", "ipv4first", "ipv6first")
}

func checkFamily(rt *runtime.Runtime, v js.Value, name string) int {
	if js.IsString(v) && (v.String() == "IPv4" || v.String() == "IPv6") {
		return int(v.String()[3] - '0')
	}
	if !js.IsNumber(v) || !slices.Contains([]float64{0, 4, 6}, v.ToFloat()) {
		panic(rt.InvalidArgValue(name, v, "must be one of: 0, 4, 6"))
	}
	return int(v.ToInteger())
}

func (m *module) readLookupOptions(v js.Value) lookupOptions {
	rt, o := m.rt, lookupOptions{order: m.order}
	if js.IsNumber(v) {
		o.family = checkFamily(rt, v, "family")
	} else if !js.IsNullish(v) && !js.IsObject(v) {
		panic(rt.InvalidArgType("options", v, "integer", "object"))
	}
	options := js.AsObject(v)
	if hints := js.Get(options, "hints"); !js.IsNullish(hints) {
		rt.CheckNumber(hints, "options.hints")
		if o.hints = client.Hints(hints.ToInteger()); o.hints&^(client.AddressConfig|client.All|client.V4Mapped) != 0 {
			panic(rt.InvalidArgValue("hints", js.Int(o.hints), "is invalid"))
		}
	}
	if family := js.Get(options, "family"); !js.IsNullish(family) {
		o.family = checkFamily(rt, family, "options.family")
	}
	if all := js.Get(options, "all"); !js.IsNullish(all) {
		o.all = rt.CheckBool(all, "options.all")
	}
	if verbatim := js.Get(options, "verbatim"); !js.IsNullish(verbatim) {
		if o.order = "ipv4first"; rt.CheckBool(verbatim, "options.verbatim") {
			o.order = "verbatim"
		}
	}
	if order := js.Get(options, "order"); !js.IsNullish(order) {
		o.order = checkOrder(rt, order, "options.order")
	}
	return o
}

var addressShape = js.NewShape("address", "family")

func (m *module) lookup(c js.Call) func(outcome) {
	rt, hostname := m.rt, ""
	if c.Argument(0).ToBoolean() {
		hostname = rt.CheckString(c.Argument(0), "hostname")
	}
	if strings.Contains(hostname, "\x00") {
		panic(rt.InvalidArgValue("hostname", c.Argument(0), "must be a string without null bytes"))
	}
	o := m.readLookupOptions(c.Argument(1))
	return func(done outcome) {
		answer := func(none js.Value, found ...js.Value) {
			if o.all {
				done(nil, rt.NewArray(found...))
			} else {
				done(nil, append(found, none)[0], "address", "family")
			}
		}
		if hostname == "" {
			rt.NextTick(func() { answer(rt.Record(addressShape, js.Null, js.Int(max(o.family, 4)))) })
			return
		}
		if family := net.Family(net.ParseIP(hostname)); family != 0 {
			rt.NextTick(func() { answer(nil, rt.Record(addressShape, js.Str(hostname), js.Int(family))) })
			return
		}
		span := perf.SpansOf(rt).Begin("dns", "lookup")
		var addresses []netip.Addr
		var err error
		rt.SlowWork("GetAddrInfoReqWrap", func() { addresses, err = client.Lookup(asciiName(hostname), o.family, o.hints) }, func() {
			if err != nil {
				done(failure(rt, err, "getaddrinfo", hostname), nil)
				return
			}
			var found, texts []js.Value
			for _, ip := range inOrder(addresses, o.order) {
				texts = append(texts, js.Str(ip.String()))
				found = append(found, rt.Record(addressShape, js.Str(ip.String()), js.Int(net.Family(ip))))
			}
			answer(nil, found...)
			span.End(func() js.Value {
				return record(rt, "hostname family hints verbatim order addresses",
					js.Str(hostname), js.Int(o.family), js.Int(o.hints), js.Bool(o.order == "verbatim"), js.Str(o.order), rt.NewArray(texts...))
			})
		})
	}
}

func asciiName(name string) string {
	if js.IsASCII(name) {
		return name
	}
	ascii, _ := weburl.ToASCII(name) // a name that has no ASCII form is then not found
	return ascii
}

func inOrder(addresses []netip.Addr, order string) []netip.Addr {
	slices.SortStableFunc(addresses, func(a, b netip.Addr) int {
		switch order {
		case "ipv4first":
			return a.BitLen() - b.BitLen()
		case "ipv6first":
			return b.BitLen() - a.BitLen()
		}
		return 0
	})
	return addresses
}

func (m *module) lookupService(c js.Call) func(outcome) {
	rt := m.rt
	if len(c.Arguments) < 2 {
		panic(rt.MissingArgs("address", "port", "callback"))
	}
	ip := net.ParseIP(js.ToString(c.Argument(0)))
	if !ip.IsValid() {
		panic(rt.InvalidArgValue("address", c.Argument(0), "is invalid"))
	}
	address := netip.AddrPortFrom(ip, net.CheckPort(rt, c.Argument(1), "Port", 0))
	return func(done outcome) {
		span := perf.SpansOf(rt).Begin("dns", "lookupService")
		var host, service string
		var err error
		rt.SlowWork("GetNameInfoReqWrap", func() { host, service, err = client.LookupService(address) }, func() {
			if err != nil {
				done(failure(rt, err, "getnameinfo", ip.String()), nil)
			} else {
				done(nil, rt.Record(js.NewShape("hostname", "service"), js.Str(host), js.Str(service)), "hostname", "service")
				span.End(func() js.Value {
					return record(rt, "host port hostname service", js.Str(ip.String()), js.Int(address.Port()), js.Str(host), js.Str(service))
				})
			}
		})
	}
}
