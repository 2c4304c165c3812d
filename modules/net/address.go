package net

import (
	"math"
	"net/netip"
	"strings"

	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

// ParseIP reads an address as net.isIP does. The result is the zero value for anything else.
func ParseIP(text string) netip.Addr {
	if text == "" || text[0] > '9' && !strings.Contains(text, ":") {
		return netip.Addr{} // spares a host name the cost of an error
	}
	ip, _ := netip.ParseAddr(text)
	if strings.Trim(ip.Zone(), "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-.:") != "" {
		return netip.Addr{}
	}
	return ip
}

// Family returns 4, 6, or 0 for the zero value.
func Family(ip netip.Addr) int {
	switch {
	case ip.Is4():
		return 4
	case ip.Is6():
		return 6
	}
	return 0
}

func familyName(ip netip.Addr) string {
	if ip.Is4() {
		return "IPv4"
	}
	return "IPv6"
}

var addressShape = js.NewShape("address", "family", "port")

// AddressInfo returns { address, family, port }, or {} for the zero value.
func AddressInfo(rt *runtime.Runtime, a netip.AddrPort) *js.Object {
	if !a.IsValid() {
		return rt.NewObject()
	}
	return rt.Record(addressShape, js.Str(a.Addr().String()), js.Str(familyName(a.Addr())), js.Int(a.Port()))
}

// CheckPort requires a port, as a number or a string, of at least lowest, which is 0 or 1.
func CheckPort(rt *runtime.Runtime, v js.Value, name string, lowest float64) uint16 {
	if js.IsNumber(v) || js.IsString(v) && strings.TrimSpace(v.String()) != "" {
		if n := v.ToFloat(); n == math.Trunc(n) && n >= lowest && n <= math.MaxUint16 {
			return uint16(n)
		}
	}
	rule := ">= 0"
	if lowest > 0 {
		rule = "> 0"
	}
	panic(rt.RangeError("ERR_SOCKET_BAD_PORT", "%s should be %s and < 65536. Received %s.", name, rule, rt.Describe(v)))
}

// InvalidIP returns ERR_INVALID_IP_ADDRESS.
func InvalidIP(rt *runtime.Runtime, got js.Value) *js.Object {
	shown := rt.Inspect(got)
	if js.IsString(got) {
		shown = got.String()
	}
	return rt.TypeError("ERR_INVALID_IP_ADDRESS", "Invalid IP address: %s", shown)
}
