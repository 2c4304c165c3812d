// Package legacycert shows a certificate as the plain object that getPeerCertificate returns.
package legacycert

import (
	"bytes"
	"crypto"
	"crypto/ecdsa"
	"crypto/rsa"
	"crypto/x509"
	"fmt"

	"github.com/gonode/gonode/modules/crypto/certificate"
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

// Object describes one certificate.
func Object(rt *runtime.Runtime, cert *x509.Certificate) *js.Object {
	o := rt.NewObject()
	text := func(key, value string) { js.Put(o, key, js.Str(value)) }
	js.Put(o, "subject", group(rt, certificate.Attributes(cert.Subject), false))
	js.Put(o, "issuer", group(rt, certificate.Attributes(cert.Issuer), false))
	if names := certificate.AltNames(cert); names != "" {
		text("subjectaltname", names)
	}
	if access := certificate.InfoAccess(cert); len(access) > 0 {
		js.Put(o, "infoAccess", group(rt, access, true))
	}
	js.Put(o, "ca", js.Bool(cert.IsCA))
	switch key := cert.PublicKey.(type) {
	case *rsa.PublicKey:
		text("modulus", fmt.Sprintf("%X", key.N))
		js.Put(o, "bits", js.Int(key.N.BitLen()))
		text("exponent", fmt.Sprintf("0x%X", key.E))
		js.Put(o, "pubkey", rt.NewBuffer(bytes.Clone(cert.RawSubjectPublicKeyInfo)))
	case *ecdsa.PublicKey:
		point, _ := key.Bytes() // a key that was parsed is on its curve
		curve := key.Params()
		js.Put(o, "bits", js.Int(curve.BitSize))
		js.Put(o, "pubkey", rt.NewBuffer(point))
		if text("asn1Curve", fmt.Sprintf("secp%dr1", curve.BitSize)); curve.BitSize == 256 {
			text("asn1Curve", "prime256v1")
		}
		text("nistCurve", curve.Name)
	}
	text("valid_from", certificate.Time(cert.NotBefore))
	text("valid_to", certificate.Time(cert.NotAfter))
	text("fingerprint", certificate.Fingerprint(cert, crypto.SHA1))
	text("fingerprint256", certificate.Fingerprint(cert, crypto.SHA256))
	text("fingerprint512", certificate.Fingerprint(cert, crypto.SHA512))
	if usage := certificate.ExtendedKeyUsage(cert); usage != nil {
		js.Put(o, "ext_key_usage", rt.NewStrings(usage))
	}
	text("serialNumber", certificate.SerialNumber(cert))
	js.Put(o, "raw", rt.NewBuffer(bytes.Clone(cert.Raw)))
	return o
}

// Chain describes the first certificate, and links each to its issuer. A root is its own issuer.
func Chain(rt *runtime.Runtime, chain []*x509.Certificate) *js.Object {
	o, issuer := Object(rt, chain[0]), chain[1:]
	if len(issuer) > 0 {
		js.Put(o, "issuerCertificate", Chain(rt, issuer))
	} else if bytes.Equal(chain[0].RawIssuer, chain[0].RawSubject) {
		js.Put(o, "issuerCertificate", o)
	}
	return o
}

// group makes a list of the values of a label that comes twice, or of every label.
func group(rt *runtime.Runtime, attributes []certificate.Attribute, alwaysList bool) *js.Object {
	o := rt.Create(nil)
	for _, a := range attributes {
		switch earlier, value := js.Get(o, a.Label), js.Str(a.Value); {
		case js.IsArray(earlier):
			js.Push(js.AsObject(earlier), value)
		case earlier != js.Undefined:
			js.Put(o, a.Label, rt.NewArray(earlier, value))
		case alwaysList:
			js.Put(o, a.Label, rt.NewArray(value))
		default:
			js.Put(o, a.Label, value)
		}
	}
	return o
}
