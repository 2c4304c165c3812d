package net

import (
	"net/netip"
	"strconv"
	"strings"

	"github.com/gonode/gonode/modules/url/weburl"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

type socketAddress struct {
	netip.AddrPort
	flowLabel int
}

// Clone is for structured cloning.
func (a *socketAddress) Clone() runtime.Revive {
	return func(rt *runtime.Runtime) *js.Object {
		return js.Attach(rt.Construct(js.Get(rt.Require("net"), "SocketAddress")), a)
	}
}

func (m *Module) socketAddressClass() js.Value {
	rt := m.rt
	class := rt.NewClass(bind.ClassSpec{Name: "SocketAddress", Init: func(this *js.Object, c js.Call) {
		js.Attach(this, m.readSocketAddress(rt.CheckOptions(c.Argument(0), "options")))
	}})
	class.Static.Method("isSocketAddress", 1, func(c js.Call) js.Value { return js.Bool(js.State[*socketAddress](c.Argument(0)) != nil) })
	class.Static.Method("parse", 1, func(c js.Call) js.Value {
		if address, ok := parseSocketAddress(rt.CheckString(c.Argument(0), "input")); ok {
			return js.Attach(class.New(), &socketAddress{AddrPort: address})
		}
		return js.Undefined
	})

	methods := bind.MethodsOf[*socketAddress](class.Props, "SocketAddress")
	toJSON := func(a *socketAddress) *js.Object {
		return rt.Record(js.NewShape("address", "port", "family", "flowlabel"),
			js.Str(a.Addr().String()), js.Int(a.Port()), js.Str(strings.ToLower(familyName(a.Addr()))), js.Int(a.flowLabel))
	}
	for _, name := range [...]string{"address", "port", "family", "flowlabel"} {
		methods.Getter(name, func(a *socketAddress) js.Value { return js.Get(toJSON(a), name) })
	}
	methods.Method("toJSON", 0, func(a *socketAddress, _ js.Call) js.Value { return toJSON(a) })
	methods.SymbolMethod(rt.SymbolFor("nodejs.util.inspect.custom"), 2, func(a *socketAddress, _ js.Call) js.Value {
		return js.Str("SocketAddress " + rt.Inspect(toJSON(a)))
	})
	return class.Constructor
}

func (m *Module) readSocketAddress(options *js.Object) *socketAddress {
	rt := m.rt
	family := js.Or(js.Get(options, "family"), js.Str("ipv4"))
	fallback := "::"
	if isIPv4Name(family) {
		fallback = "127.0.0.1"
	}
	ip := m.addressIn(js.Or(js.Get(options, "address"), js.Str(fallback)), family, "options.address")
	port := CheckPort(rt, js.Or(js.Get(options, "port"), js.Int(0)), "options.port", 0)
	flowLabel := rt.CheckUint32(js.Or(js.Get(options, "flowlabel"), js.Int(0)), "options.flowlabel")
	if ip.Is4() {
		flowLabel = 0
	}
	return &socketAddress{netip.AddrPortFrom(ip, port), flowLabel & (1<<20 - 1)}
}

func isIPv4Name(family js.Value) bool {
	return js.IsString(family) && strings.EqualFold(family.String(), "ipv4")
}

// addressIn requires an address of the family that a name such as "ipv4" says.
func (m *Module) addressIn(address, family js.Value, name string) netip.Addr {
	if !js.IsString(family) || !isIPv4Name(family) && !strings.EqualFold(family.String(), "ipv6") {
		panic(m.rt.InvalidArgValue("options.family", family, "is invalid"))
	}
	ip := ParseIP(m.rt.CheckString(address, name))
	if !ip.IsValid() || ip.Is4() != isIPv4Name(family) {
		panic(m.rt.PlainError("Error", "ERR_INVALID_ADDRESS", "Invalid socket address"))
	}
	return ip.WithZone("")
}

// parseSocketAddress reads "host:port" as the authority of a URL, in which the host must be an address.
func parseSocketAddress(text string) (netip.AddrPort, bool) {
	u, ok := weburl.Parse("http://"+text, nil)
	port, _ := strconv.Atoi(u.Port) // 0 if there is none
	ip := ParseIP(strings.Trim(u.Hostname, "[]"))
	return netip.AddrPortFrom(ip, uint16(port)), ok && ip.IsValid()
}
