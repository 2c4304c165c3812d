package client

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"slices"
	"strconv"
	"strings"
)

// Hints change which addresses Lookup returns. The values are those of getaddrinfo on Linux.
type Hints uint32

// The hints.
const (
	// V4Mapped answers a request for IPv6 with IPv4 addresses in IPv6 form, if there are no others.
	V4Mapped Hints = 8
	// All, with V4Mapped, adds those even if there are others.
	All Hints = 16
	// AddressConfig leaves out a family that this machine has no address in.
	AddressConfig Hints = 32
)

// Lookup finds the addresses of a name as getaddrinfo does, in the hosts file and then the DNS. family
// is 4, 6, or 0 for both.
func Lookup(name string, family int, hints Hints) ([]netip.Addr, error) {
	network := "ip"
	if family == 4 || family == 6 && hints&V4Mapped == 0 {
		network += strconv.Itoa(family)
	}
	found, err := net.DefaultResolver.LookupNetIP(context.Background(), network, name)
	if err != nil {
		return nil, systemCode(err)
	}
	for i, ip := range found {
		found[i] = ip.Unmap()
	}
	has4, has6 := slices.ContainsFunc(found, netip.Addr.Is4), slices.ContainsFunc(found, netip.Addr.Is6)
	switch {
	case family == 6 && has6 && hints&All == 0:
		found = slices.DeleteFunc(found, netip.Addr.Is4)
	case family == 6:
		for i, ip := range found {
			found[i] = netip.AddrFrom16(ip.As16())
		}
	case has4 && has6 && hints&AddressConfig != 0:
		if with4, with6 := configuredFamilies(); with4 != with6 {
			found = slices.DeleteFunc(found, func(ip netip.Addr) bool { return ip.Is4() != with4 })
		}
	}
	return found, nil
}

func systemCode(err error) Code {
	if failure, ok := errors.AsType[*net.DNSError](err); ok && !failure.IsNotFound {
		return Again
	}
	return NotFound
}

func configuredFamilies() (with4, with6 bool) {
	own, _ := net.InterfaceAddrs() // knowing none leaves out none
	for _, address := range own {
		if network, ok := address.(*net.IPNet); ok && !network.IP.IsLoopback() {
			with4, with6 = with4 || network.IP.To4() != nil, with6 || network.IP.To4() == nil
		}
	}
	return with4, with6
}

// LookupService names an address and a TCP port as getnameinfo does.
func LookupService(address netip.AddrPort) (host, service string, err error) {
	names, err := net.DefaultResolver.LookupAddr(context.Background(), address.Addr().String())
	if len(names) == 0 {
		return "", "", systemCode(err)
	}
	service = strconv.Itoa(int(address.Port()))
	services, _ := os.ReadFile("/etc/services") // having none leaves the number
	for line := range strings.Lines(string(services)) {
		if words := strings.Fields(line); len(words) > 1 && words[1] == service+"/tcp" && words[0][0] != '#' {
			service = words[0]
			break
		}
	}
	return strings.TrimSuffix(names[0], "."), service, nil
}

// ReverseName is the name whose PTR records name an address.
func ReverseName(ip netip.Addr) string {
	var name []byte
	for _, b := range slices.Backward(ip.AsSlice()) {
		if ip.Is4() {
			name = fmt.Appendf(name, "%d.", b)
		} else {
			name = fmt.Appendf(name, "%x.%x.", b&15, b>>4)
		}
	}
	if ip.Is4() {
		return string(name) + "in-addr.arpa"
	}
	return string(name) + "ip6.arpa"
}
