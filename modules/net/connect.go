package net

// This file finds a host's addresses, and tries them in turn.

import (
	"net/netip"
	"slices"
	"strconv"
	"syscall"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/perf"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

var socketShape = js.NewShape("socket")

// A dialer makes one socket's connection.
type dialer struct {
	*Socket
	options      *js.Object
	host         js.Value
	port         uint16
	localAddress js.Value
	localPort    int

	// With autoSelectFamily, each of several candidates but the last gets only so long.
	candidates []netip.Addr
	patience   int
	timer      loop.Timer
	failures   []js.Value
}

func (s *Socket) connect(c js.Call) {
	m, rt := s.m, s.m.rt
	args := js.AsObject(c.Argument(0))
	if !js.Has(args, m.normalized) {
		args = m.Normalize(c.Arguments)
	}
	options := js.AsObject(js.At(args, 0))
	m.channels.client.PublishRecord(socketShape, s.Object)
	if callback := js.At(args, 1); callback != js.Null {
		m.events.Once(s.Object, "connect", callback)
	}
	path := js.Get(options, "path")
	if js.Get(options, "port") == js.Undefined && js.IsNullish(path) {
		panic(rt.TypeError("ERR_MISSING_ARGS", `The "options" or "port" or "path" argument must be specified`))
	}
	if s.Destroyed && Flag(js.AsObject(js.Get(options, "signal")), "aborted") {
		return // the signal has destroyed the socket, which connecting would undo
	}
	if s.R.EndEmitted {
		js.Delete(s.Object, "write")
	}
	if s.Destroyed {
		s.Undestroy()
		s.bytesRead, s.bytesSent = 0, 0
	}
	kind := TCPKind
	if path.ToBoolean() {
		kind = PipeKind
	}
	if s.Handle == nil {
		s.setHandle(rt.Loop.NewStream(kind))
	}
	s.touch()
	s.Connecting = true
	d := &dialer{Socket: s, options: options}
	if path.ToBoolean() {
		d.dial(loop.Address{Path: rt.CheckString(path, "options.path")})
	} else {
		d.resolve()
	}
}

func (d *dialer) readOptions() (autoSelect bool) {
	m, rt, options := d.m, d.m.rt, d.options
	if d.host = js.Get(options, "host"); !d.host.ToBoolean() {
		d.host = js.Str("localhost")
	}
	rt.CheckString(d.host, "options.host")
	if d.localAddress = js.Get(options, "localAddress"); d.localAddress.ToBoolean() && !ParseIP(d.localAddress.String()).IsValid() {
		panic(InvalidIP(rt, d.localAddress))
	}
	if port := js.Get(options, "localPort"); port.ToBoolean() {
		d.localPort = int(rt.CheckNumber(port, "options.localPort"))
	}
	if port := js.Get(options, "port"); port != js.Undefined {
		if !js.IsNumber(port) && !js.IsString(port) {
			panic(rt.InvalidArgType("options.port", port, "number", "string"))
		}
		d.port = CheckPort(rt, port, "Port", 0)
	}
	autoSelect, d.patience = m.autoSelect, m.autoSelectTimeout
	if v := js.Get(options, "autoSelectFamily"); !js.IsNullish(v) {
		autoSelect = rt.CheckBool(v, "options.autoSelectFamily")
	}
	if v := js.Get(options, "autoSelectFamilyAttemptTimeout"); !js.IsNullish(v) {
		d.patience = m.checkAttemptTimeout(v, "options.autoSelectFamilyAttemptTimeout")
	}
	return autoSelect
}

// addressConfig is dns.ADDRCONFIG.
const addressConfig = 32

func (d *dialer) resolve() {
	rt, autoSelect := d.m.rt, d.readOptions()
	if ip := ParseIP(d.host.String()); ip.IsValid() {
		rt.NextTick(func() {
			if d.Connecting {
				d.dialIP(ip)
			}
		})
		return
	}
	lookup := js.Get(d.options, "lookup")
	if js.IsNullish(lookup) {
		lookup = js.Get(rt.Require("dns"), "lookup")
	}
	rt.CheckFunction(lookup, "options.lookup")
	family, hints := js.Get(d.options, "family"), js.Get(d.options, "hints")
	anyFamily := family.ToFloat() != 4 && family.ToFloat() != 6
	if !hints.ToBoolean() {
		if hints = js.Int(0); anyFamily {
			hints = js.Int(addressConfig)
		}
	}
	query, answered := rt.Record(js.NewShape("family", "hints"), family, hints), d.foundOne
	if autoSelect && anyFamily && !d.localAddress.ToBoolean() {
		js.Put(query, "all", js.True)
		answered = d.foundAll
	}
	d.extra().host = d.host
	rt.Call(lookup, js.Undefined, d.host, query, d.m.events.Listener(answered))
}

func (d *dialer) failSoon(err js.Value) { d.m.rt.NextTick(func() { d.Invoke("destroy", err) }) }

// usable returns the address that a look-up gave, or else the error that says what is wrong with it.
func (d *dialer) usable(address, family js.Value) (netip.Addr, js.Value) {
	rt, ip := d.m.rt, netip.Addr{}
	if js.IsString(address) {
		ip = ParseIP(address.String())
	}
	if !ip.IsValid() {
		return ip, InvalidIP(rt, address)
	}
	if !family.SameAs(js.Int(4)) && !family.SameAs(js.Int(6)) {
		port := js.Get(d.options, "port")
		err := rt.RangeError("ERR_INVALID_ADDRESS_FAMILY", "Invalid address family: %s %s:%s", family, d.host, port)
		js.Put(err, "host", d.host)
		js.Put(err, "port", port)
		return ip, err
	}
	return ip, nil
}

func (d *dialer) foundOne(c js.Call) {
	err, address, family := c.Argument(0), c.Argument(1), c.Argument(2)
	if d.Emit("lookup", err, address, family, d.host); !d.Connecting {
		return
	}
	ip, invalid := d.usable(address, family)
	switch {
	case err.ToBoolean():
		d.failSoon(err)
	case invalid != nil:
		d.failSoon(invalid)
	default:
		d.touch()
		d.dialIP(ip)
	}
}

func (d *dialer) foundAll(c js.Call) {
	err, list := c.Argument(0), js.AsObject(c.Argument(1))
	if !d.Connecting {
		return
	}
	if err.ToBoolean() {
		d.Emit("lookup", err, js.Undefined, js.Undefined, d.host)
		d.failSoon(err)
		return
	}
	entries := []js.Value{js.Undefined}
	if list != nil && js.Length(list) > 0 {
		entries = js.Elements(list)
	}
	// The family of the first address goes first, and the two then take turns.
	var families [2][]netip.Addr
	var firstInvalid js.Value
	for _, entry := range entries {
		address, family := js.Get(js.AsObject(entry), "address"), js.Get(js.AsObject(entry), "family")
		if d.Emit("lookup", err, address, family, d.host); !d.Connecting {
			return
		}
		ip, invalid := d.usable(address, family)
		group := &families[0]
		if len(*group) > 0 && (*group)[0].Is4() != ip.Is4() {
			group = &families[1]
		}
		if invalid != nil {
			firstInvalid = js.Or(firstInvalid, invalid)
		} else if !slices.Contains(*group, ip) {
			*group = append(*group, ip)
		}
	}
	for i := range max(len(families[0]), len(families[1])) {
		for _, group := range families {
			d.candidates = append(d.candidates, group[min(i, len(group)):min(i+1, len(group))]...)
		}
	}
	switch d.touch(); len(d.candidates) {
	case 0:
		d.failSoon(firstInvalid)
	case 1:
		only := d.candidates[0]
		d.candidates = nil
		d.dialIP(only)
	default:
		js.Set(d.Object, "autoSelectFamilyAttemptedAddresses", d.m.rt.NewArray())
		d.tryNext()
	}
}

func (d *dialer) racing() bool { return d.candidates != nil }

func (d *dialer) tryNext() {
	rt := d.m.rt
	if len(d.candidates) == 0 {
		all := rt.Construct(rt.Intrinsic("AggregateError"), rt.NewArray(d.failures...))
		js.Put(all, "code", js.Get(js.AsObject(d.failures[0]), "code"))
		d.Invoke("destroy", all)
		return
	}
	if len(d.failures) > 0 {
		d.Handle.Close(nil)
		d.setHandle(rt.Loop.NewStream(TCPKind))
	}
	ip := d.candidates[0]
	d.candidates = d.candidates[1:]
	d.dialIP(ip)
}

func (d *dialer) fail(err js.Value) {
	if d.timer.Stop(); !d.racing() {
		d.Connecting = false
		d.Invoke("destroy", err)
	} else if d.Connecting {
		d.failures = append(d.failures, err)
		d.tryNext()
	}
}

func (d *dialer) emitAttempt(event string, ip netip.Addr, more ...js.Value) {
	d.Emit(event, append([]js.Value{js.Str(ip.String()), js.Int(d.port), js.Int(Family(ip))}, more...)...)
}

func (d *dialer) dialIP(ip netip.Addr) {
	rt := d.m.rt
	if d.localAddress.ToBoolean() || d.localPort != 0 {
		local := Unspecified(ip.Is6())
		if d.localAddress.ToBoolean() {
			local = ParseIP(d.localAddress.String())
		}
		var err error = syscall.EINVAL
		if local.Is4() == ip.Is4() {
			err = d.Handle.Bind(loop.Address{AddrPort: netip.AddrPortFrom(local, uint16(d.localPort))}, loop.BindOptions{})
		}
		if err != nil {
			d.fail(rt.AddressError(err, "bind", local.String(), d.localPort))
			return
		}
	}
	if d.rare != nil && d.rare.blockList.Blocks(ip) {
		d.fail(Blocked(rt, ip))
		return
	}
	if d.emitAttempt("connectionAttempt", ip); !d.Connecting {
		return
	}
	if attempted := js.AsObject(js.Get(d.Object, "autoSelectFamilyAttemptedAddresses")); d.racing() && attempted != nil {
		js.Push(attempted, js.Str(ip.String()+":"+strconv.Itoa(int(d.port))))
	}
	d.dial(loop.Address{AddrPort: netip.AddrPortFrom(ip, d.port)})
}

// Unspecified returns 0.0.0.0 or ::.
func Unspecified(ipv6 bool) netip.Addr {
	if ipv6 {
		return netip.IPv6Unspecified()
	}
	return netip.IPv4Unspecified()
}

func (d *dialer) dial(address loop.Address) {
	rt, handle := d.m.rt, d.Handle
	cause, span := rt.CaptureRequest("TCPConnectWrap"), perf.SpansOf(rt).Begin("net", "connect")
	current := func(kind string, f func()) {
		if d.Handle == handle && !d.Destroyed {
			rt.Callback(kind, cause, f)
		}
		rt.Release(cause)
	}
	err := d.connectHandle(address, func(err error) {
		d.timer.Stop()
		current("socket connect", func() {
			if err != nil {
				d.refused(address, d.connectError(err, address, false))
			} else if d.connected(); address.IsValid() {
				span.End(func() js.Value {
					return rt.Record(js.NewShape("host", "port"), js.Str(address.Addr().String()), js.Int(d.port))
				})
			}
		})
	})
	if err != nil {
		d.refused(address, d.connectError(err, address, true))
	} else if len(d.candidates) > 0 {
		d.timer.Start(rt.Loop, int64(d.patience), loop.Func(func() {
			current("Timeout", func() {
				d.emitAttempt("connectionAttemptTimeout", address.Addr())
				d.fail(d.connectError(syscall.ETIMEDOUT, address, false))
			})
		}))
	}
}

func (d *dialer) refused(address loop.Address, err js.Value) {
	if address.IsValid() {
		d.emitAttempt("connectionAttemptFailed", address.Addr(), err)
	}
	d.fail(err)
}

func (d *dialer) connectError(cause error, address loop.Address, atOnce bool) js.Value {
	rt := d.m.rt
	if !address.IsValid() {
		return rt.AddressError(cause, "connect", address.Path, 0)
	}
	err := rt.AddressError(cause, "connect", address.Addr().String(), int(d.port))
	local := AddressInfo(rt, d.Socket.localAddress().AddrPort)
	if !atOnce {
		if !d.localAddress.ToBoolean() || d.localPort == 0 {
			return err
		}
		js.Put(err, "localAddress", d.localAddress)
		js.Put(err, "localPort", js.Int(d.localPort))
		local = rt.Record(addressShape, d.localAddress, js.Null, js.Int(d.localPort))
	}
	if bind.Errno(cause) != syscall.EALREADY {
		js.Set(err, "message", js.Str(js.Get(err, "message").String()+" - Local ("+js.Get(local, "address").String()+":"+js.Get(local, "port").String()+")"))
	}
	return err
}

func (d *dialer) connected() {
	d.Connecting, d.local = false, loop.Address{}
	d.touch()
	d.retune()
	d.Emit("connect")
	d.Emit("ready")
	d.BeginReading()
}
