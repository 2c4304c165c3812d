// Package certificate reads X.509 certificates, and puts their parts into the words that Node uses.
package certificate

import (
	"crypto"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/pem"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Blocks returns the contents of the PEM blocks in text whose type ends with kind, such as "CERTIFICATE".
func Blocks(text []byte, kind string) [][]byte {
	var found [][]byte
	text = []byte(strings.TrimPrefix(string(text), "\ufeff"))
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		if strings.HasSuffix(block.Type, kind) {
			found = append(found, block.Bytes)
		}
	}
	return found
}

// ParsePEM returns the certificates in text that can be read, and the first error among the others.
func ParsePEM(text []byte) (certs []*x509.Certificate, err error) {
	for _, der := range Blocks(text, "CERTIFICATE") {
		var value asn1.RawValue // a TRUSTED CERTIFICATE has OpenSSL's notes after it
		if _, failure := asn1.Unmarshal(der, &value); failure == nil {
			der = value.FullBytes
		}
		if cert, failure := x509.ParseCertificate(der); failure == nil {
			certs = append(certs, cert)
		} else if err == nil {
			err = failure
		}
	}
	return certs, err
}

// PEM writes a certificate's bytes as text.
func PEM(der []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}))
}

// Fingerprint is the digest of a certificate, in pairs of hex digits.
func Fingerprint(cert *x509.Certificate, digest crypto.Hash) string {
	h := digest.New()
	h.Write(cert.Raw)
	return strings.ReplaceAll(fmt.Sprintf("% X", h.Sum(nil)), " ", ":")
}

// SerialNumber is the serial number in hex.
func SerialNumber(cert *x509.Certificate) string {
	if cert.SerialNumber.Sign() == 0 {
		return "00"
	}
	return fmt.Sprintf("%X", cert.SerialNumber.Bytes())
}

// Time writes a bound of a certificate's validity.
func Time(t time.Time) string { return t.UTC().Format("Jan _2 15:04:05 2006 GMT") }

// ExtendedKeyUsage lists the purposes of the key as object identifiers, or returns nil.
func ExtendedKeyUsage(cert *x509.Certificate) []string {
	var ids []asn1.ObjectIdentifier
	_, _ = asn1.Unmarshal(extension(cert, 2, 5, 29, 37), &ids) // absent, or parsed once already
	var usage []string
	for _, id := range ids {
		usage = append(usage, id.String())
	}
	return usage
}

func extension(cert *x509.Certificate, id ...int) []byte {
	if i := slices.IndexFunc(cert.Extensions, func(e pkix.Extension) bool { return e.Id.Equal(id) }); i >= 0 {
		return cert.Extensions[i].Value
	}
	return nil
}

// SignatureOID identifies the algorithm that a certificate is signed with.
func SignatureOID(c *x509.Certificate) string {
	var outer struct {
		Signed    asn1.RawValue
		Algorithm pkix.AlgorithmIdentifier
	}
	_, _ = asn1.Unmarshal(c.Raw, &outer) // it has been parsed once
	return outer.Algorithm.Algorithm.String()
}

// SignatureName is OpenSSL's name for that algorithm, or "".
func SignatureName(c *x509.Certificate) string {
	switch first, second, _ := strings.Cut(c.SignatureAlgorithm.String(), "-"); {
	case second == "RSA":
		return strings.ToLower(first) + "WithRSAEncryption"
	case second == "RSAPSS":
		return "rsassaPss"
	case first == "ECDSA":
		return "ecdsa-with-" + second
	case first == "Ed25519":
		return "ED25519"
	}
	return ""
}
