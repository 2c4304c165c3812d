package keys

import (
	"crypto"
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/base64"
	"strings"
)

// An SPKAC is a public key and a challenge that it has signed, as HTML's keygen element sent them.
type SPKAC struct {
	Key       Key
	Challenge string
	Verified  bool
}

// ParseSPKAC reads one in base64, or returns nil.
func ParseSPKAC(text string) *SPKAC {
	der, _ := base64.StdEncoding.DecodeString(strings.TrimSpace(text)) // what is cut short does not parse
	outer, _ := unmarshal[struct {
		Signed    asn1.RawValue
		Algorithm pkix.AlgorithmIdentifier
		Signature asn1.BitString
	}](der)
	inner, _ := unmarshal[struct {
		Key       asn1.RawValue
		Challenge string
	}](outer.Signed.FullBytes)
	key, err := ParseDER(inner.Key.FullBytes, "spki", nil)
	if err != nil {
		return nil
	}
	const rsa, ecdsa = "1.2.840.113549.1.1.", "1.2.840.10045.4.3."
	digest := map[string]crypto.Hash{
		rsa + "4": crypto.MD5, rsa + "5": crypto.SHA1, rsa + "11": crypto.SHA256, rsa + "12": crypto.SHA384, rsa + "13": crypto.SHA512,
		ecdsa + "2": crypto.SHA256, ecdsa + "3": crypto.SHA384, ecdsa + "4": crypto.SHA512,
	}[outer.Algorithm.Algorithm.String()]
	s := &SPKAC{Key: key, Challenge: inner.Challenge}
	if digest.Available() {
		s.Verified, _ = key.(Signer).Verify(hashOf(digest, outer.Signed.FullBytes), outer.Signature.Bytes, SignOptions{Hash: digest})
	}
	return s
}
