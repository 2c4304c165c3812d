package http

// This file sends an agent's requests through the proxy that an environment names.

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strings"

	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/url/weburl"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Proxy is attached to an agent that has one.
type Proxy struct {
	m       *Module
	url     weburl.URL
	exempt  []string
	headers [][2]string
}

// readProxy returns the proxy for a scheme, or nil.
func (m *Module) readProxy(env *js.Object, scheme string) *Proxy {
	variable := func(name string) string {
		return firstSet(js.Get(env, name), js.Get(env, strings.ToUpper(name)), js.Str("")).String()
	}
	text := variable(scheme + "_proxy")
	if text == "" {
		return nil
	}
	address, ok := weburl.Parse(text, nil)
	if !ok || strings.ContainsAny(text, "\r\n") || address.Scheme != "http" && address.Scheme != "https" {
		panic(m.rt.Error("ERR_PROXY_INVALID_CONFIG", "Invalid proxy URL: %s", text))
	}
	p := &Proxy{m: m, url: address, exempt: strings.FieldsFunc(strings.ToLower(variable("no_proxy")), func(c rune) bool { return c == ',' || c == ' ' })}
	if address.Username != "" || address.Password != "" {
		secret := weburl.DecodeText(address.Username) + ":" + weburl.DecodeText(address.Password)
		p.headers = append(p.headers, [2]string{"proxy-authorization", "Basic " + base64.StdEncoding.EncodeToString([]byte(secret))})
	}
	return p
}

// ProxyFor returns the proxy through which an agent makes the connection of these options, or nil.
func ProxyFor(agent js.Value, options *js.Object) *Proxy {
	p := js.State[*Proxy](agent)
	if p == nil || net.Flag(options, "socketPath") {
		return nil
	}
	host, port := strings.ToLower(js.Get(options, "host").String()), js.Get(options, "port").String()
	if slices.ContainsFunc(p.exempt, func(entry string) bool { return covers(entry, host, port) }) {
		return nil
	}
	return p
}

// covers reports whether an entry of NO_PROXY names a host.
func covers(entry, host, port string) bool {
	if suffix := strings.TrimPrefix(entry, "*"); suffix == "" || suffix[0] == '.' {
		return strings.HasSuffix("."+host, suffix)
	}
	from, to, _ := strings.Cut(entry, "-")
	if first, last, ip := net.ParseIP(from), net.ParseIP(to), net.ParseIP(host); first.IsValid() && last.IsValid() {
		return ip.IsValid() && first.Compare(ip) <= 0 && ip.Compare(last) <= 0
	}
	return entry == host || entry == host+":"+port
}

func (p *Proxy) address() *js.Object {
	port := cmp.Or(p.url.Port, map[string]string{"http": "80", "https": "443"}[p.url.Scheme])
	return p.m.rt.Record(js.NewShape("host", "port"), js.Str(strings.Trim(p.url.Hostname, "[]")), js.Str(port))
}

// connect returns a connection to the proxy itself, for requests that name their whole URL.
func (p *Proxy) connect(options *js.Object) js.Value {
	rt := p.m.rt
	if p.url.Scheme == "https" {
		return rt.Invoke(rt.Require("tls"), "connect", p.address())
	}
	return rt.Invoke(rt.Require("net"), "connect", rt.Spread(rt.ObjectPrototype, options, p.address()))
}

// Tunnel asks the proxy for a connection to the host and port of options. err is nil if it is given one.
func (p *Proxy) Tunnel(options *js.Object, done func(err, socket js.Value)) {
	rt, emitter := p.m.rt, p.m.events
	target := bracketed(js.Get(options, "host").String()) + ":" + js.Get(options, "port").String()
	headers := rt.Record(js.NewShape("host"), js.Str(target))
	for _, header := range p.headers {
		js.Put(headers, header[0], js.Str(header[1]))
	}
	asking := js.AsObject(rt.Invoke(rt.Require(p.url.Scheme), "request", rt.Spread(rt.ObjectPrototype, p.address(),
		rt.Record(js.NewShape("method", "path", "headers", "agent", "timeout"), js.Str("CONNECT"), js.Str(target), headers, js.False, js.Get(options, "timeout")))))
	emitter.On(asking, "error", emitter.Listener(func(c js.Call) { done(c.Argument(0), nil) }))
	emitter.On(asking, "timeout", emitter.Listener(func(js.Call) {
		rt.Invoke(asking, "destroy", rt.Error("ERR_PROXY_TUNNEL", "Connection to establish proxy tunnel timed out after %sms", js.Get(options, "timeout")))
	}))
	emitter.On(asking, "connect", emitter.Listener(func(c js.Call) {
		answer, socket := js.AsObject(c.Argument(0)), js.AsObject(c.Argument(1))
		status := js.Get(answer, "statusCode")
		if rt.Invoke(socket, "setTimeout", js.Int(0)); status.ToInteger() == 200 {
			done(nil, socket)
			return
		}
		rt.Invoke(socket, "destroy")
		err := rt.Error("ERR_PROXY_TUNNEL", "Failed to establish tunnel to %s via %s: HTTP/1.1 %s %s", target, p.url.Origin(), status, js.Get(answer, "statusMessage"))
		js.Put(err, "statusCode", status)
		done(err, nil)
	}))
	rt.Invoke(asking, "end")
}

func bracketed(host string) string {
	if strings.Count(host, ":") > 1 && host[0] != '[' {
		return "[" + host + "]"
	}
	return host
}

// SharedAgent returns the agent that all who ask by one name share. class is asked only to make it.
func (m *Module) SharedAgent(name string, class func() js.Value, idleTimeout int) js.Value {
	if m.agents[name] == nil {
		options := m.rt.Record(js.NewShape("keepAlive", "scheduling", "timeout"), js.True, js.Str("lifo"), js.Int(idleTimeout))
		if m.proxyEnv != nil {
			js.Put(options, "proxyEnv", m.proxyEnv)
		}
		m.agents[name] = m.rt.Construct(class(), options)
	}
	return m.agents[name]
}

// globalIdleTimeout is how many milliseconds the global agents keep a socket that has no request.
const globalIdleTimeout = 5000

// GlobalAgent returns the globalAgent of "http" or "https", whose agents are of the given class.
func (m *Module) GlobalAgent(scheme string, class *bind.Class) js.Value {
	return m.SharedAgent(scheme, func() js.Value { return class.Constructor }, globalIdleTimeout)
}

// DefineClient adds what the exports of http and https both have for making requests.
func (m *Module) DefineClient(exports bind.Props, scheme string, agents *bind.Class, request func(c js.Call, defaultAgent js.Value) *js.Object) {
	exports.Method("get", 3, func(c js.Call) js.Value {
		created := request(c, m.GlobalAgent(scheme, agents))
		m.rt.Invoke(created, "end")
		return created
	})
	exports.Method("request", 3, func(c js.Call) js.Value { return request(c, m.GlobalAgent(scheme, agents)) })
	exports.Accessor("globalAgent", func(js.Call) js.Value { return m.GlobalAgent(scheme, agents) }, func(c js.Call) js.Value {
		m.agents[scheme] = c.Argument(0)
		return js.Undefined
	})
}

func (m *Module) processEnv() *js.Object { return js.AsObject(js.Get(m.rt.Require("process"), "env")) }

// setGlobalProxy replaces every shared agent, and returns a function that brings them back.
func (m *Module) setGlobalProxy(c js.Call) js.Value {
	env := m.rt.Spread(nil, m.rt.CheckObject(js.Or(c.Argument(0), m.processEnv()), "proxyEnv"))
	m.readProxy(env, "http")
	m.readProxy(env, "https")
	agents, before := m.agents, m.proxyEnv
	m.agents, m.proxyEnv = map[string]js.Value{}, env
	return m.events.Listener(func(js.Call) { m.agents, m.proxyEnv = agents, before })
}
