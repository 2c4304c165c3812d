package os

import (
	"cmp"
	"net"

	js "github.com/gonode/gonode/runtime/engine"
)

var addressShape = js.NewShape("address", "netmask", "family", "mac", "internal", "cidr")

func (m module) networkInterfaces(js.Call) js.Value {
	interfaces, err := net.Interfaces()
	m.must(err, "uv_interface_addresses")
	byName := m.rt.NewObject()
	for _, device := range interfaces {
		addresses, err := device.Addrs()
		m.must(err, "uv_interface_addresses")
		if device.Flags&net.FlagUp == 0 || device.Flags&net.FlagRunning == 0 || len(addresses) == 0 {
			continue
		}
		list := m.rt.NewArray()
		for _, address := range addresses {
			if network, ok := address.(*net.IPNet); ok {
				js.Push(list, m.describeAddress(device, network))
			}
		}
		js.Put(byName, device.Name, list)
	}
	return byName
}

func (m module) describeAddress(device net.Interface, network *net.IPNet) js.Value {
	family, scope := "IPv4", 0
	if network.IP.To4() == nil {
		family = "IPv6"
	}
	entry := m.rt.Record(addressShape, js.Str(network.IP.String()), js.Str(net.IP(network.Mask).String()), js.Str(family),
		js.Str(cmp.Or(device.HardwareAddr.String(), "00:00:00:00:00:00")), js.Bool(device.Flags&net.FlagLoopback != 0), js.Str(network.String()))
	if network.IP.IsLinkLocalUnicast() {
		scope = device.Index
	}
	if family == "IPv6" {
		js.Put(entry, "scopeid", js.Int(scope))
	}
	return entry
}
