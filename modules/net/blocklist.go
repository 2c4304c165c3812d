package net

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A BlockList is the state of a net.BlockList. A nil one blocks nothing.
type BlockList struct{ rules []rule }

// A rule covers a range of addresses. IPv4 ones are held in IPv6 form, so that either form matches.
type rule struct {
	first, last netip.Addr
	text        string
}

func widen(ip netip.Addr) netip.Addr { return netip.AddrFrom16(ip.As16()) }

// Blocks reports whether any rule covers ip.
func (b *BlockList) Blocks(ip netip.Addr) bool {
	return b != nil && ip.IsValid() && slices.ContainsFunc(b.rules, func(r rule) bool {
		return r.first.Compare(widen(ip)) <= 0 && widen(ip).Compare(r.last) <= 0
	})
}

// BlockListOption returns options[key], which must be a net.BlockList if it is set.
func BlockListOption(rt *runtime.Runtime, options *js.Object, key string) *BlockList {
	v := js.Get(options, key)
	list := js.State[*BlockList](v)
	if list == nil && v.ToBoolean() {
		panic(rt.InvalidArgType("options."+key, v, "net.BlockList"))
	}
	return list
}

// Blocked returns ERR_IP_BLOCKED.
func Blocked(rt *runtime.Runtime, ip netip.Addr) *js.Object {
	return rt.Error("ERR_IP_BLOCKED", "IP(%s) is blocked by net.BlockList", ip)
}

func (b *BlockList) add(kind string, first, last netip.Addr, what any) {
	b.rules = append(b.rules, rule{widen(first), widen(last), fmt.Sprintf("%s: %s %s", kind, familyName(first), what)})
}

func (b *BlockList) addSubnet(subnet netip.Prefix) {
	last := subnet.Addr().As16()
	for bit := range subnet.Addr().BitLen() - subnet.Bits() {
		last[15-bit/8] |= 1 << (bit % 8)
	}
	b.add("Subnet", subnet.Masked().Addr(), netip.AddrFrom16(last), subnet)
}

// addText adds a rule from its own description, and passes over anything else.
func (b *BlockList) addText(text string) {
	words := strings.Fields(text)
	if len(words) < 3 {
		return
	}
	from, to, _ := strings.Cut(words[2], "-")
	first, last := ParseIP(from), ParseIP(to)
	subnet, _ := netip.ParsePrefix(words[2])
	switch {
	case words[0] == "Address:" && first.IsValid():
		b.add("Address", first, first, first)
	case words[0] == "Range:" && first.IsValid() && last.IsValid():
		b.add("Range", first, last, first.String()+"-"+last.String())
	case words[0] == "Subnet:" && subnet.IsValid():
		b.addSubnet(subnet)
	}
}

// Clone is for structured cloning. The copy has the rules that the list has now.
func (b *BlockList) Clone() runtime.Revive {
	rules := slices.Clone(b.rules)
	return func(rt *runtime.Runtime) *js.Object {
		list := rt.Construct(js.Get(rt.Require("net"), "BlockList"))
		js.State[*BlockList](list).rules = slices.Clone(rules)
		return list
	}
}

func (m *Module) blockListClass() js.Value {
	rt := m.rt
	class := rt.NewClass(bind.ClassSpec{Name: "BlockList", Init: func(this *js.Object, _ js.Call) { js.Attach(this, &BlockList{}) }})
	class.Static.Method("isBlockList", 1, func(c js.Call) js.Value { return js.Bool(js.State[*BlockList](c.Argument(0)) != nil) })

	methods := bind.MethodsOf[*BlockList](class.Props, "BlockList")
	methods.Method("addAddress", 1, func(b *BlockList, c js.Call) js.Value {
		ip := m.ruleAddress(c.Argument(0), c.Argument(1), "address")()
		b.add("Address", ip, ip, ip)
		return js.Undefined
	})
	methods.Method("addRange", 2, func(b *BlockList, c js.Call) js.Value {
		first, last := m.ruleAddress(c.Argument(0), c.Argument(2), "start")(), m.ruleAddress(c.Argument(1), c.Argument(2), "end")()
		if widen(last).Less(widen(first)) {
			panic(rt.InvalidArgValue("start", c.Argument(0), "must come before end"))
		}
		b.add("Range", first, last, first.String()+"-"+last.String())
		return js.Undefined
	})
	methods.Method("addSubnet", 2, func(b *BlockList, c js.Call) js.Value {
		ip := m.ruleAddress(c.Argument(0), c.Argument(2), "network")()
		b.addSubnet(netip.PrefixFrom(ip, rt.CheckInteger(c.Argument(1), "prefix", 0, ip.BitLen())))
		return js.Undefined
	})
	methods.Method("check", 1, func(b *BlockList, c js.Call) js.Value {
		var ip netip.Addr
		read := m.ruleAddress(c.Argument(0), c.Argument(1), "address")
		_ = rt.Try(func() { ip = read() }) // what is no address is not blocked
		return js.Bool(b.Blocks(ip))
	})
	rules := func(b *BlockList) js.Value {
		var texts []string
		for _, r := range slices.Backward(b.rules) {
			texts = append(texts, r.text)
		}
		return rt.NewStrings(texts)
	}
	methods.Getter("rules", rules)
	methods.Method("toJSON", 0, func(b *BlockList, _ js.Call) js.Value { return rules(b) })
	methods.Method("fromJSON", 1, func(b *BlockList, c js.Call) js.Value {
		data := c.Argument(0)
		if js.IsString(data) {
			data = rt.Call(rt.Intrinsic("JSON.parse"), js.Undefined, data)
		}
		if !js.IsArray(data) || slices.ContainsFunc(js.Elements(js.AsObject(data)), func(v js.Value) bool { return !js.IsString(v) }) {
			panic(rt.InvalidArgType("data", data, "string", "string[]"))
		}
		for _, text := range rt.CheckStrings(data, "data") {
			b.addText(text)
		}
		return js.Undefined
	})
	methods.SymbolMethod(rt.SymbolFor("nodejs.util.inspect.custom"), 2, func(b *BlockList, _ js.Call) js.Value {
		return js.Str("BlockList " + rt.Inspect(rt.Record(js.NewShape("rules"), rules(b))))
	})
	return class.Constructor
}

// ruleAddress checks the types of an address and its family, and returns a function that reads them.
func (m *Module) ruleAddress(address, family js.Value, name string) func() netip.Addr {
	if known := js.State[*socketAddress](address); known != nil {
		return known.Addr
	}
	family = js.Or(family, js.Str("ipv4"))
	m.rt.CheckString(address, name)
	m.rt.CheckString(family, "family")
	return func() netip.Addr { return m.addressIn(address, family, name) }
}
