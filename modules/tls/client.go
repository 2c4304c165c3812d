package tls

import (
	"crypto/tls"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gonode/gonode/modules/crypto/certificate"
	"github.com/gonode/gonode/modules/net"
	js "github.com/gonode/gonode/runtime/engine"
)

// clientConfig leaves the peer's certificate to secured, which checks it before any data is sent.
func (s *socket) clientConfig() *tls.Config {
	config := s.config(s.context)
	config.ServerName, config.InsecureSkipVerify = s.serverName, true
	config.GetClientCertificate = func(*tls.CertificateRequestInfo) (*tls.Certificate, error) {
		if len(s.context.identities) == 0 {
			return &tls.Certificate{}, nil
		}
		return &s.context.identities[0], nil
	}
	return config
}

func (m *Module) connectOptions(c js.Call) (options *js.Object, callback js.Value) {
	rt, args := m.rt, m.net.Normalize(c.Arguments)
	insecure := rt.Env.Get("NODE_TLS_REJECT_UNAUTHORIZED") == "0"
	if insecure && !m.warnedInsecure {
		m.warnedInsecure = true
		rt.Warn("Setting the NODE_TLS_REJECT_UNAUTHORIZED environment variable to '0' makes TLS connections and HTTPS requests insecure by disabling certificate verification.", "", "")
	}
	options = rt.Record(js.NewShape("rejectUnauthorized", "ciphers", "checkServerIdentity", "minDHSize"),
		js.Bool(!insecure), js.Get(m.exports, "DEFAULT_CIPHERS"), js.Get(m.exports, "checkServerIdentity"), js.Int(1024))
	js.Assign(options, js.AsObject(js.At(args, 0)))
	if at := slices.IndexFunc([]js.Value{c.Argument(1), c.Argument(2)}, js.IsObject); at >= 0 {
		js.Assign(options, js.AsObject(c.Argument(at+1)))
	}
	rt.CheckFunction(js.Get(options, "checkServerIdentity"), "options.checkServerIdentity")
	rt.CheckNumberIn(js.Get(options, "minDHSize"), "options.minDHSize", 1, math.Inf(1))
	js.Put(options, "rejectUnauthorized", js.Bool(js.Get(options, "rejectUnauthorized") != js.False))
	js.Put(options, "isServer", js.False)
	if !net.Flag(options, "secureContext") {
		js.Put(options, "secureContext", rt.Invoke(m.exports, "createSecureContext", options))
	}
	return options, js.At(args, 1)
}

func (m *Module) connect(c js.Call) js.Value {
	rt := m.rt
	options, callback := m.connectOptions(c)
	s := m.initSocket(m.Socket.New(), js.Get(options, "socket"), options)
	s.handOver()
	if callback != js.Null {
		m.events.Once(s.Object, "secureConnect", callback)
	}
	if session := js.Get(options, "session"); session.ToBoolean() {
		s.setSession(session)
	}
	if name := js.Get(options, "servername"); name.ToBoolean() {
		if s.Invoke("setServername", name); net.ParseIP(s.serverName).IsValid() && !m.warnedAboutIP {
			m.warnedAboutIP = true
			rt.Warn("Setting the TLS ServerName to an IP address is not permitted by RFC 6066. This will be ignored in a future version.", "DeprecationWarning", "DEP0123")
		}
	}
	ended := m.events.Listener(func(js.Call) { s.endedEarly() })
	m.events.Prepend(s.Object, "end", ended)
	s.decideBy(func() {
		if s.judgeServer(); s.accepted {
			m.events.Off(s.Object, "end", ended)
			s.Emit("secureConnect")
		}
	})
	js.Put(s.Object, m.connectOptionsKey, options)
	if net.Flag(options, "socket") {
		s.Invoke("_start")
		return s.Object
	}
	if timeout := js.Get(options, "timeout"); timeout.ToBoolean() {
		s.Invoke("setTimeout", timeout)
	}
	s.Invoke("connect", options, js.Get(s.Object, "_start"))
	return s.Object
}

func (s *socket) endedEarly() {
	if s.HadError {
		return
	}
	err := net.ResetError(s.m.rt, "Client network socket disconnected before secure TLS connection was established")
	for _, key := range [...]string{"path", "host", "port", "localAddress"} {
		js.Put(err, key, js.Get(s.options, key))
	}
	s.fail(err)
}

func (s *socket) judgeServer() {
	err := js.Or(s.ask("verifyError"), js.Null)
	if err == js.Null {
		var host js.Value = js.Str("localhost")
		for _, v := range [...]js.Value{js.Get(js.AsObject(js.Get(s.options, "socket")), "_host"), js.Get(s.options, "host"), js.Get(s.options, "servername")} {
			if v.ToBoolean() {
				host = v
			}
		}
		// A check that throws must not leave the connection open.
		cert := s.ask("getPeerCertificate", js.True)
		if ex := s.m.rt.Try(func() { err = s.m.rt.Invoke(s.options, "checkServerIdentity", host, cert) }); ex != nil {
			s.Invoke("destroy")
			panic(ex)
		}
	}
	if !err.ToBoolean() {
		js.Set(s.Object, "authorized", js.True)
	} else if js.Set(s.Object, "authorizationError", reasonOf(js.AsObject(err))); s.rejectUnauthorized {
		s.Invoke("destroy", err)
	}
	s.accepted = !s.Destroyed
}

func reasonOf(err *js.Object) js.Value {
	if code := js.Get(err, "code"); code.ToBoolean() {
		return code
	}
	return js.Get(err, "message")
}

// splitAltNames undoes certificate.AltNames, in which a name that has a comma is a JSON string.
func (m *Module) splitAltNames(text string) (names []string) {
	for text != "" {
		label, rest, _ := strings.Cut(text, ":")
		var value string
		if quoted, err := strconv.QuotedPrefix(rest); err == nil && rest[0] == '"' {
			value, _ = strconv.Unquote(quoted) // QuotedPrefix has checked it
			text = strings.TrimPrefix(rest[len(quoted):], ", ")
		} else if value, text, _ = strings.Cut(rest, ", "); strings.Contains(value, `"`) {
			panic(m.rt.CodedError("SyntaxError", "ERR_TLS_CERT_ALTNAME_FORMAT", "Invalid subject alternative name string"))
		}
		names = append(names, label+":"+value)
	}
	return names
}

func (m *Module) checkServerIdentity(c js.Call) js.Value {
	host, cert := js.ToString(c.Argument(0)), c.Argument(1).ToObject(m.rt.VM)
	altNames := js.Or(js.Get(cert, "subjectaltname"), js.Str("")).String()
	var names, addresses []string
	for _, entry := range m.splitAltNames(altNames) {
		if name, ok := strings.CutPrefix(entry, "DNS:"); ok {
			names = append(names, name)
		} else if address, ok := strings.CutPrefix(entry, "IP Address:"); ok {
			addresses = append(addresses, net.ParseIP(address).String())
		}
	}
	host = strings.TrimSuffix(host, ".")
	matches := func(name string) bool { return certificate.MatchesHost(name, host) }
	var reason string
	switch common, ip := js.Get(js.AsObject(js.Get(cert, "subject")), "CN"), net.ParseIP(host); {
	case ip.IsValid():
		if !slices.Contains(addresses, ip.String()) {
			reason = "IP: " + host + " is not in the cert's list: " + strings.Join(addresses, ", ")
		}
	case names != nil:
		if !slices.ContainsFunc(names, matches) {
			reason = "Host: " + host + ". is not in the cert's altnames: " + altNames
		}
	case common.ToBoolean():
		if !slices.ContainsFunc(listOf(common), func(v js.Value) bool { return matches(v.String()) }) {
			reason = "Host: " + host + ". is not cert's CN: " + common.String()
		}
	default:
		reason = "Cert does not contain a DNS name"
	}
	if reason == "" {
		return js.Undefined
	}
	err := m.rt.Error("ERR_TLS_CERT_ALTNAME_INVALID", "Hostname/IP does not match certificate's altnames: %s", reason)
	js.Put(err, "reason", js.Str(reason))
	js.Put(err, "host", js.Str(host))
	js.Put(err, "cert", cert)
	return err
}
