package tls

// This file reads the options of createSecureContext.

import (
	gocrypto "crypto"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"math"
	"slices"
	"strings"

	"software.sslmate.com/src/go-pkcs12"

	"github.com/gonode/gonode/modules/crypto"
	"github.com/gonode/gonode/modules/crypto/certificate"
	"github.com/gonode/gonode/modules/crypto/keys"
	"github.com/gonode/gonode/modules/crypto/ossl"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/tls/channel"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A context is the state of a SecureContext.
type context struct {
	identities      []tls.Certificate
	trust           channel.Trust
	suites          []uint16
	groups          []tls.CurveID
	lowest, highest uint16
	noTickets       bool
	ticketKeys      []byte
	sessionSeconds  int
}

// The bits of secureOptions that change anything here.
const (
	optionNoTicket = 1 << 14
	optionNoTLS10  = 1 << 26
	optionNoTLS12  = 1 << 27
	optionNoTLS11  = 1 << 28
	optionNoTLS13  = 1 << 29
)

const ticketKeysSize = 48

func (c *context) config() *tls.Config {
	return &tls.Config{
		MinVersion: c.lowest, MaxVersion: c.highest, CipherSuites: c.suites, CurvePreferences: c.groups,
		SessionTicketsDisabled: c.noTickets, DynamicRecordSizingDisabled: true,
	}
}

func (m *Module) defineContext() {
	m.contextClass = m.rt.NewClass(bind.ClassSpec{Name: "SecureContext", Style: bind.FunctionStyle, Init: func(this *js.Object, _ js.Call) { m.initContext(this, nil) }})
	// Programs add an authority to the default ones with context.context.addCACert.
	methods := bind.MethodsOf[*context](m.contextClass.Props, "SecureContext")
	methods.Getter("context", func(c *context) js.Value {
		inner := m.rt.On(js.Attach(m.rt.NewObject(), c))
		bind.MethodsOf[*context](inner, "SecureContext").Void("addCACert", 1, func(c *context, call js.Call) { m.addAuthorities(c, call.Argument(0)) })
		return inner.Object
	})
}

func (m *Module) newContext(options *js.Object) *js.Object {
	return m.initContext(m.contextClass.New(), options)
}

// contextOf requires a SecureContext.
func (m *Module) contextOf(v js.Value) *context {
	c := js.State[*context](v)
	if c == nil {
		panic(m.rt.TypeError("ERR_TLS_INVALID_CONTEXT", "context must be a SecureContext"))
	}
	return c
}

func (m *Module) initContext(this, options *js.Object) *js.Object {
	rt, c := m.rt, &context{}
	m.readVersions(c, options)
	m.readAlgorithms(c, options)
	if ca := js.Get(options, "ca"); ca.ToBoolean() {
		for _, v := range listOf(ca) {
			m.addAuthorities(c, v)
		}
	} else {
		c.trust = m.defaultTrust()
	}
	c.trust.Partial = net.Flag(options, "allowPartialTrustChain")
	m.readIdentities(c, options)
	for _, v := range listOf(js.Get(options, "crl")) {
		for _, der := range certificate.Blocks(m.material(v, "options.crl"), "CRL") {
			if list, err := channel.ParseRevocationList(der); err == nil {
				c.trust.Revocations = append(c.trust.Revocations, list)
			}
		}
		if c.trust.Revocations == nil {
			panic(rt.PlainError("Error", "ERR_CRYPTO_OPERATION_FAILED", "Failed to parse CRL"))
		}
	}
	for _, key := range [...]string{"sessionIdContext", "clientCertEngine", "privateKeyEngine", "privateKeyIdentifier"} {
		if v := js.Get(options, key); !js.IsNullish(v) && !js.IsString(v) {
			panic(rt.InvalidArgType("options."+key, v, "string", "null", "undefined"))
		} else if v.ToBoolean() && key != "sessionIdContext" {
			panic(rt.Error("ERR_CRYPTO_CUSTOM_ENGINE_NOT_SUPPORTED", "Custom engines not supported by this OpenSSL"))
		}
	}
	if keys := js.Get(options, "ticketKeys"); !js.IsNullish(keys) {
		if c.ticketKeys = slices.Clone(rt.CheckBytes(keys, "options.ticketKeys")); len(c.ticketKeys) != ticketKeysSize {
			panic(rt.InvalidArgValue("options.ticketKeys", js.Int(len(c.ticketKeys)), "must be exactly 48 bytes"))
		}
	}
	if timeout := js.Get(options, "sessionTimeout"); !js.IsNullish(timeout) {
		c.sessionSeconds = rt.CheckInteger(timeout, "options.sessionTimeout", 0, math.MaxInt32)
	}
	return js.Attach(this, c)
}

// listOf returns the members of an option that is a list, one thing, or unset.
func listOf(v js.Value) []js.Value {
	switch {
	case js.IsArray(v):
		return js.Elements(js.AsObject(v))
	case v.ToBoolean():
		return []js.Value{v}
	}
	return nil
}

// material requires a key or a certificate, as text or bytes.
func (m *Module) material(v js.Value, name string) []byte {
	if js.IsString(v) {
		return []byte(js.ToString(v))
	}
	if !js.IsView(v) {
		panic(m.rt.InvalidArgType(name, v, "string", "Buffer", "TypedArray", "DataView"))
	}
	data, _ := js.Bytes(v)
	return slices.Clone(data)
}

func (m *Module) addAuthorities(c *context, v js.Value) {
	certs, _ := certificate.ParsePEM(m.material(v, "options.ca")) // as in Node, what cannot be read is not trusted
	c.trust.Authorities = slices.Concat(c.trust.Authorities, certs)
}

func versionName(version uint16) string {
	return strings.TrimSuffix(strings.Replace(tls.VersionName(version), " ", "v", 1), ".0")
}

func (m *Module) readVersions(c *context, options *js.Object) {
	rt, method := m.rt, js.Get(options, "secureProtocol")
	show := func(v js.Value) js.Value { return rt.Call(rt.Intrinsic("JSON.stringify"), js.Undefined, v) }
	version := func(key, fallback, which string) uint16 {
		v := js.Get(options, key)
		if js.IsNullish(v) {
			v = js.Get(m.exports, fallback)
		} else if method.ToBoolean() {
			panic(rt.TypeError("ERR_TLS_PROTOCOL_VERSION_CONFLICT", "TLS protocol version %s conflicts with secureProtocol %s", show(v), show(method)))
		}
		for version := uint16(tls.VersionTLS10); version <= tls.VersionTLS13; version++ {
			if net.Is(v, versionName(version)) {
				return version
			}
		}
		panic(rt.TypeError("ERR_TLS_INVALID_PROTOCOL_VERSION", "%s is not a valid %s TLS protocol version", show(v), which))
	}
	c.lowest, c.highest = version("minVersion", "DEFAULT_MIN_VERSION", "minimum"), version("maxVersion", "DEFAULT_MAX_VERSION", "maximum")
	if method.ToBoolean() {
		m.readMethod(c, method.String())
	}
	bits := js.Get(options, "secureOptions").ToInteger()
	off := func(version uint16) bool {
		return bits&[...]int64{optionNoTLS10, optionNoTLS11, optionNoTLS12, optionNoTLS13}[version-tls.VersionTLS10] != 0
	}
	for c.lowest <= c.highest && off(c.lowest) {
		c.lowest++
	}
	for c.lowest <= c.highest && off(c.highest) {
		c.highest--
	}
	c.noTickets = bits&optionNoTicket != 0
}

// readMethod reads secureProtocol, which names one of OpenSSL's functions.
func (m *Module) readMethod(c *context, method string) {
	refuse := func(message string) { panic(m.rt.PlainError("TypeError", "ERR_TLS_INVALID_PROTOCOL_METHOD", message)) }
	switch name := strings.NewReplacer("_server_method", "", "_client_method", "", "_method", "").Replace(method); name {
	case method:
		refuse("Unknown method: " + method)
	case "SSLv2", "SSLv3":
		refuse(name + " methods disabled")
	case "SSLv23":
		c.highest = tls.VersionTLS12
	case "TLS":
		c.lowest, c.highest = tls.VersionTLS10, tls.VersionTLS13
	default:
		at := slices.Index([]string{"TLSv1", "TLSv1_1", "TLSv1_2"}, name)
		if at < 0 {
			refuse("Unknown method: " + method)
		}
		c.lowest, c.highest = tls.VersionTLS10+uint16(at), tls.VersionTLS10+uint16(at)
	}
}

func (m *Module) readAlgorithms(c *context, options *js.Object) {
	rt, list := m.rt, js.Get(options, "ciphers")
	if js.IsNullish(list) || rt.CheckString(list, "options.ciphers") == "" {
		list = js.Get(m.exports, "DEFAULT_CIPHERS")
	}
	if strings.Trim(list.String(), ":") == "" {
		panic(rt.InvalidArgValue("options.ciphers", list, "is invalid"))
	}
	older, newer := channel.SelectSuites(list.String())
	if c.suites = older; len(older) == 0 && len(newer) == 0 {
		panic(m.protocolError("no cipher match", ""))
	} else if len(older) == 0 {
		c.suites, c.lowest = []uint16{}, max(c.lowest, min(c.highest, tls.VersionTLS13))
	}
	if names := rt.CheckString(js.Or(js.Get(options, "ecdhCurve"), js.Get(m.exports, "DEFAULT_ECDH_CURVE")), "options.ecdhCurve"); names != "auto" {
		if c.groups = channel.SelectGroups(names); c.groups == nil {
			panic(rt.PlainError("Error", "ERR_CRYPTO_OPERATION_FAILED", "Failed to set ECDH curve"))
		}
	}
	if v := js.Get(options, "sigalgs"); !js.IsNullish(v) {
		if rt.CheckString(v, "options.sigalgs") == "" {
			panic(rt.InvalidArgValue("options.sigalgs", v, "is invalid"))
		}
		panic(rt.Unsupported("The sigalgs option"))
	}
	// With no finite-field suites on offer, their parameters have nothing to change.
	if v := js.Get(options, "dhparam"); v.ToBoolean() {
		m.material(v, "options.dhparam")
	}
}

// readIdentities pairs each certificate chain with its key.
func (m *Module) readIdentities(c *context, options *js.Object) {
	var chains [][]*x509.Certificate
	for _, v := range listOf(js.Get(options, "cert")) {
		chain, err := certificate.ParsePEM(m.material(v, "options.cert"))
		if err != nil {
			panic(m.libraryError("ERR_OSSL_PEM_", "PEM routines", "ASN1 lib", err.Error()))
		} else if len(chain) == 0 {
			panic(m.libraryError("ERR_OSSL_PEM_", "PEM routines", "no start line", ""))
		}
		chains = append(chains, chain)
	}
	// An entry of a list may be an object that has a passphrase of its own.
	each := func(key, inner string, f func(data []byte, passphrase js.Value)) {
		given := js.Get(options, key)
		for _, v := range listOf(given) {
			passphrase := js.Get(options, "passphrase")
			if entry := js.AsObject(v); js.IsArray(given) && !js.IsView(v) {
				v, passphrase = js.Or(js.Get(entry, inner), v), js.Or(js.Get(entry, "passphrase"), passphrase)
			}
			data := m.material(v, "options."+key)
			if js.IsNullish(passphrase) {
				passphrase = js.Str("")
			}
			m.rt.CheckString(passphrase, "options.passphrase")
			f(data, passphrase)
		}
	}
	each("key", "pem", func(text []byte, passphrase js.Value) { m.addIdentity(c, m.readKey(text, passphrase), chains) })
	each("pfx", "buf", func(data []byte, passphrase js.Value) {
		key, leaf, others, err := pkcs12.DecodeChain(data, passphrase.String())
		signer, ok := key.(gocrypto.Signer)
		if err != nil && strings.Contains(err.Error(), "password") {
			panic(m.rt.NewError("Error", "mac verify failure"))
		} else if err != nil && strings.Contains(err.Error(), "private key missing") {
			panic(m.rt.PlainError("Error", "ERR_CRYPTO_OPERATION_FAILED", "Unable to load private key from PFX data"))
		} else if !ok {
			panic(m.rt.NewError("Error", "not enough data"))
		}
		c.trust.Authorities = slices.Concat(c.trust.Authorities, others)
		m.addIdentity(c, signer, [][]*x509.Certificate{append([]*x509.Certificate{leaf}, others...)})
	})
}

func (m *Module) readKey(text []byte, passphrase js.Value) gocrypto.Signer {
	var native gocrypto.PrivateKey
	key, err := keys.ParsePrivate(text, []byte(passphrase.String()))
	if err == nil {
		native, err = keys.GoPrivate(key)
	}
	if _, known := errors.AsType[ossl.Error](err); known {
		panic(crypto.ErrorOf(m.rt, err))
	}
	signer, ok := native.(gocrypto.Signer)
	if !ok {
		panic(m.rt.Unsupported("This kind of key for TLS"))
	}
	return signer
}

func (m *Module) addIdentity(c *context, key gocrypto.Signer, chains [][]*x509.Certificate) {
	public, _ := key.Public().(interface{ Equal(gocrypto.PublicKey) bool }) // all of Go's keys have it
	at := slices.IndexFunc(chains, func(chain []*x509.Certificate) bool { return public.Equal(chain[0].PublicKey) })
	if at < 0 && len(chains) > 0 {
		panic(m.libraryError("ERR_OSSL_X509_", "x509 certificate routines", "key values mismatch", ""))
	} else if at < 0 {
		return
	}
	chain := chains[at]
	if len(chain) == 1 {
		chain = channel.FollowIssuers(chain[0], slices.Clone(c.trust.Authorities)) // OpenSSL sends these too
	}
	identity := tls.Certificate{PrivateKey: key, Leaf: chain[0]}
	for _, cert := range chain {
		identity.Certificate = append(identity.Certificate, cert.Raw)
	}
	c.identities = append(c.identities, identity)
}
