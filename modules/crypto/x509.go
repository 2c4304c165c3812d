package crypto

import (
	"bytes"
	"crypto"
	"crypto/x509"
	"fmt"
	"net"
	"slices"
	"strings"

	"github.com/gonode/gonode/modules/crypto/certificate"
	"github.com/gonode/gonode/modules/crypto/keys"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A cert is the state of an X509Certificate. issuers is the rest of a peer's chain.
type cert struct {
	*x509.Certificate
	issuers []*x509.Certificate
}

// NewCertificate returns an X509Certificate. The issuers, if any, follow as its issuerCertificate.
func NewCertificate(rt *runtime.Runtime, c *x509.Certificate, issuers ...*x509.Certificate) *js.Object {
	return js.Attach(of(rt).certificateClass().New(), &cert{c, issuers})
}

// Clone shares the certificate with another runtime.
func (c *cert) Clone() runtime.Revive {
	return func(rt *runtime.Runtime) *js.Object { return NewCertificate(rt, c.Certificate) }
}

func orUndefined(text string) js.Value {
	if text == "" {
		return js.Undefined
	}
	return js.Str(text)
}

func lines(attributes []certificate.Attribute, write func(certificate.Attribute) string) js.Value {
	var all []string
	for _, a := range attributes {
		all = append(all, write(a))
	}
	return orUndefined(strings.Join(all, "\n"))
}

var fingerprints = [...]struct {
	name   string
	digest crypto.Hash
}{{"fingerprint", crypto.SHA1}, {"fingerprint256", crypto.SHA256}, {"fingerprint512", crypto.SHA512}}

func (m *module) parseCertificate(this *js.Object, c js.Call) {
	if !js.IsString(c.Argument(0)) && !js.IsView(c.Argument(0)) {
		panic(m.InvalidArgType("buffer", c.Argument(0), "string", "Buffer", "TypedArray", "DataView"))
	}
	data := m.copied(c.Argument(0), "buffer")
	parsed, err := x509.ParseCertificate(data)
	if all, _ := certificate.ParsePEM(data); len(all) > 0 {
		parsed = all[0]
	} else if err != nil {
		panic(m.PlainError("Error", "ERR_OSSL_PEM_NO_START_LINE", "error:0480006C:PEM routines::no start line"))
	}
	js.Attach(this, &cert{Certificate: parsed})
}

func (m *module) certificateClass() *bind.Class {
	return m.class("X509Certificate", func() *bind.Class {
		class := m.NewClass(bind.ClassSpec{Name: "X509Certificate", Length: 1, Init: m.parseCertificate})
		methods := bind.MethodsOf[*cert](class.Props, "X509Certificate")
		m.defineCertificateFields(methods)
		m.defineCertificateChecks(methods)
		methods.Method("toString", 0, func(c *cert, _ js.Call) js.Value { return js.Str(certificate.PEM(c.Raw)) })
		class.Alias("toJSON", "toString")
		methods.Method("toLegacyObject", 0, func(c *cert, _ js.Call) js.Value { return LegacyCertificate(m.Runtime, c.Certificate) })
		class.InspectAs("subject", "subjectAltName", "issuer", "infoAccess", "validFrom", "validTo", "validFromDate", "validToDate",
			"fingerprint", "fingerprint256", "fingerprint512", "keyUsage", "serialNumber")
		return class
	})
}

func (m *module) defineCertificateFields(methods bind.Methods[*cert]) {
	methods.Getter("subject", func(c *cert) js.Value { return lines(certificate.Attributes(c.Subject), certificate.Attribute.String) })
	methods.Getter("issuer", func(c *cert) js.Value { return lines(certificate.Attributes(c.Issuer), certificate.Attribute.String) })
	methods.Getter("subjectAltName", func(c *cert) js.Value { return orUndefined(certificate.AltNames(c.Certificate)) })
	methods.Getter("infoAccess", func(c *cert) js.Value {
		return lines(certificate.InfoAccess(c.Certificate), func(a certificate.Attribute) string { return a.Label + ":" + certificate.Quote(a.Value) })
	})
	methods.Getter("issuerCertificate", func(c *cert) js.Value {
		if len(c.issuers) == 0 {
			return js.Undefined
		}
		return NewCertificate(m.Runtime, c.issuers[0], c.issuers[1:]...)
	})
	methods.Getter("validFrom", func(c *cert) js.Value { return js.Str(certificate.Time(c.NotBefore)) })
	methods.Getter("validTo", func(c *cert) js.Value { return js.Str(certificate.Time(c.NotAfter)) })
	methods.Getter("validFromDate", func(c *cert) js.Value { return m.Construct(m.Intrinsic("Date"), js.Int(c.NotBefore.UnixMilli())) })
	methods.Getter("validToDate", func(c *cert) js.Value { return m.Construct(m.Intrinsic("Date"), js.Int(c.NotAfter.UnixMilli())) })
	for _, f := range fingerprints {
		methods.Getter(f.name, func(c *cert) js.Value { return js.Str(certificate.Fingerprint(c.Certificate, f.digest)) })
	}
	methods.Getter("keyUsage", func(c *cert) js.Value {
		if usage := certificate.ExtendedKeyUsage(c.Certificate); usage != nil {
			return m.NewStrings(usage)
		}
		return js.Undefined
	})
	methods.Getter("serialNumber", func(c *cert) js.Value { return js.Str(certificate.SerialNumber(c.Certificate)) })
	methods.Getter("signatureAlgorithm", func(c *cert) js.Value { return orUndefined(certificate.SignatureName(c.Certificate)) })
	methods.Getter("signatureAlgorithmOid", func(c *cert) js.Value { return js.Str(certificate.SignatureOID(c.Certificate)) })
	methods.Getter("raw", func(c *cert) js.Value { return m.NewBuffer(bytes.Clone(c.Raw)) })
	methods.Getter("ca", func(c *cert) js.Value { return js.Bool(c.IsCA) })
	methods.Getter("publicKey", func(c *cert) js.Value { return m.asymmetric(m.subjectKey(c)) })
}

func (m *module) subjectKey(c *cert) keys.Key {
	return must[keys.Key](m)(keys.ParseDER(c.RawSubjectPublicKeyInfo, "spki", nil))
}

func (m *module) defineCertificateChecks(methods bind.Methods[*cert]) {
	keyArgument := func(v js.Value, kind string) keys.Key {
		k := js.State[*material](v)
		if k == nil {
			panic(m.InvalidArgType("pkey", v, "KeyObject"))
		} else if k.kind() != kind {
			panic(m.InvalidArgValue("pkey", v, "is invalid"))
		}
		return k.key
	}
	methods.Method("checkHost", 2, m.checkHost)
	methods.Method("checkEmail", 2, func(c *cert, call js.Call) js.Value {
		if slices.Contains(c.EmailAddresses, m.CheckString(call.Argument(0), "email")) {
			return call.Argument(0)
		}
		return js.Undefined
	})
	methods.Method("checkIP", 2, func(c *cert, call js.Call) js.Value {
		ip := net.ParseIP(m.CheckString(call.Argument(0), "ip"))
		if ip == nil {
			panic(m.PlainError("TypeError", "ERR_INVALID_ARG_VALUE", "Invalid IP"))
		} else if slices.ContainsFunc(c.IPAddresses, ip.Equal) {
			return call.Argument(0)
		}
		return js.Undefined
	})
	methods.Method("checkIssued", 1, func(c *cert, call js.Call) js.Value {
		issuer := js.State[*cert](call.Argument(0))
		if issuer == nil {
			panic(m.InvalidArgType("otherCert", call.Argument(0), "X509Certificate"))
		}
		keysAgree := c.AuthorityKeyId == nil || issuer.SubjectKeyId == nil || bytes.Equal(c.AuthorityKeyId, issuer.SubjectKeyId)
		return js.Bool(keysAgree && bytes.Equal(c.RawIssuer, issuer.RawSubject))
	})
	methods.Method("checkPrivateKey", 1, func(c *cert, call js.Call) js.Value {
		return js.Bool(keys.Equal(keyArgument(call.Argument(0), "private").Public(), m.subjectKey(c)))
	})
	methods.Method("verify", 1, func(c *cert, call js.Call) js.Value {
		key, err := x509.ParsePKIXPublicKey(keys.DER(keyArgument(call.Argument(0), "public"), "spki"))
		return js.Bool(err == nil && (&x509.Certificate{PublicKey: key}).CheckSignature(c.SignatureAlgorithm, c.RawTBSCertificate, c.Signature) == nil)
	})
}

func (m *module) checkHost(c *cert, call js.Call) js.Value {
	host, options := m.CheckString(call.Argument(0), "name"), m.CheckOptions(call.Argument(1), "options")
	subject := m.CheckOneOf(js.Or(js.Get(options, "subject"), js.Str("default")), "options.subject", "default", "always", "never")
	wildcards, partial := m.BoolOption(options, "wildcards", true), m.BoolOption(options, "partialWildcards", true)
	names := c.DNSNames
	if subject == "always" || subject == "default" && len(names) == 0 {
		names = append(slices.Clip(names), c.Subject.CommonName)
	}
	for _, name := range names {
		allowed := !strings.Contains(name, "*") || wildcards && (partial || strings.HasPrefix(name, "*."))
		if allowed && certificate.MatchesHost(name, host) {
			return js.Str(name)
		}
	}
	return js.Undefined
}

// LegacyCertificate returns the plain object by which tls describes a certificate.
func LegacyCertificate(rt *runtime.Runtime, c *x509.Certificate) *js.Object {
	o := rt.On(rt.NewObject())
	o.Value("subject", byLabel(rt, certificate.Attributes(c.Subject), false))
	o.Value("issuer", byLabel(rt, certificate.Attributes(c.Issuer), false))
	if names := certificate.AltNames(c); names != "" {
		o.Value("subjectaltname", js.Str(names))
	}
	if access := certificate.InfoAccess(c); len(access) > 0 {
		o.Value("infoAccess", byLabel(rt, access, true))
	}
	o.Value("ca", js.Bool(c.IsCA))
	switch key, _ := keys.ParseDER(c.RawSubjectPublicKeyInfo, "spki", nil); key := key.(type) {
	case *keys.RSA:
		o.Value("modulus", js.Str(fmt.Sprintf("%X", key.N)))
		o.Value("bits", js.Int(key.N.BitLen()))
		o.Value("exponent", js.Str(fmt.Sprintf("0x%X", key.E)))
		o.Value("pubkey", rt.NewBuffer(bytes.Clone(c.RawSubjectPublicKeyInfo)))
	case *keys.EC:
		o.Value("bits", js.Int(key.Curve.Bits))
		o.Value("pubkey", rt.NewBuffer(key.Point("uncompressed")))
		o.Value("asn1Curve", js.Str(key.Curve.Name))
		o.Value("nistCurve", js.Str(key.Curve.WebName))
	}
	o.Value("valid_from", js.Str(certificate.Time(c.NotBefore)))
	o.Value("valid_to", js.Str(certificate.Time(c.NotAfter)))
	for _, f := range fingerprints {
		o.Value(f.name, js.Str(certificate.Fingerprint(c, f.digest)))
	}
	if usage := certificate.ExtendedKeyUsage(c); usage != nil {
		o.Value("ext_key_usage", rt.NewStrings(usage))
	}
	o.Value("serialNumber", js.Str(certificate.SerialNumber(c)))
	o.Value("raw", rt.NewBuffer(bytes.Clone(c.Raw)))
	return o.Object
}

// byLabel gives a label that repeats, or every label, an array of its values.
func byLabel(rt *runtime.Runtime, attributes []certificate.Attribute, alwaysArrays bool) js.Value {
	o := rt.Create(nil)
	for _, a := range attributes {
		switch earlier, value := js.Get(o, a.Label), js.Str(a.Value); {
		case js.IsArray(earlier):
			js.Push(js.AsObject(earlier), value)
		case earlier != js.Undefined:
			js.Put(o, a.Label, rt.NewArray(earlier, value))
		case alwaysArrays:
			js.Put(o, a.Label, rt.NewArray(value))
		default:
			js.Put(o, a.Label, value)
		}
	}
	return o
}
