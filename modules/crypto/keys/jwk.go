package keys

import (
	"encoding/asn1"
	"math/big"
	"strconv"
	"strings"

	"github.com/gonode/gonode/modules/crypto/ossl"
)

// A JWK is a key as JSON has it, with its numbers not yet in base64.
type JWK struct {
	// Curve is the "alg" of the type AKP.
	Type, Curve string
	Members     []Member
}

// A Member is one number of a JWK.
type Member struct {
	Name  string
	Value []byte
}

// MemberNames lists what a JWK of a type must have: first for any key, and then for a private one.
func MemberNames(keyType string) (public, private []string) {
	switch keyType {
	case "RSA":
		return []string{"n", "e"}, []string{"d", "p", "q", "dp", "dq", "qi"}
	case "AKP":
		return []string{"pub"}, []string{"priv"}
	case "EC":
		return []string{"x", "y"}, []string{"d"}
	}
	return []string{"x"}, []string{"d"}
}

func (j JWK) get(name string) []byte {
	for _, m := range j.Members {
		if m.Name == name {
			return m.Value
		}
	}
	return nil
}

func (j JWK) number(name string) *big.Int { return new(big.Int).SetBytes(j.get(name)) }

// Key returns the key, which is private if the JWK has a "d".
func (j JWK) Key() (key Key, err error) {
	switch j.Type {
	case "RSA":
		key, err = rsaFromJWK(j)
	case "EC":
		key, err = ecFromJWK(j)
	case "AKP":
		key, err = latticeFromJWK(j)
	default:
		key, err = octetsFromJWK(j)
	}
	if err != nil {
		return nil, ossl.TypeError("ERR_CRYPTO_INVALID_JWK", "Invalid JWK "+j.Type+" key")
	}
	return key, nil
}

var errNoJWK = ossl.Error{Class: "Error", Code: "ERR_CRYPTO_JWK_UNSUPPORTED_KEY_TYPE", Message: "Unsupported JWK Key Type."}

// parseOID is for this package's constants, which are kept as text so that they need no setting up.
func parseOID(text string) (oid asn1.ObjectIdentifier) {
	for arc := range strings.SplitSeq(text, ".") {
		n, _ := strconv.Atoi(arc)
		oid = append(oid, n)
	}
	return oid
}
