package keys

import (
	"bytes"
	"errors"
)

// The formats of a bare key.
const (
	RawPublic  = "raw-public"
	RawPrivate = "raw-private"
	RawSeed    = "raw-seed"
)

// ErrNotRaw is for a format that a kind of key does not have.
var ErrNotRaw = errors.New("the key has no such bare form")

// raw writes a key bare. form is that of an EC point.
func raw(key Key, format, form string) ([]byte, error) {
	var public, secret []byte
	secretFormat := RawPrivate
	switch key := key.(type) {
	case *EC:
		public, secret = key.Point(form), key.Secret
	case *Octets:
		public, secret = key.Point, key.Secret
	case *Lattice:
		public, secret, secretFormat = key.public, key.seed, RawSeed
	}
	switch {
	case format == RawPublic && public != nil:
		return bytes.Clone(public), nil
	case format == secretFormat && secret != nil:
		return bytes.Clone(secret), nil
	}
	return nil, errEncoding
}

// ParseRaw reads a bare key of a type such as "ed25519". curve is for the type "ec".
func ParseRaw(data []byte, format, keyType string, curve *Curve) (Key, error) {
	switch octets, lattice := FindOctetKind(keyType), FindLatticeKind(keyType); {
	case curve != nil && format == RawPublic:
		return curve.PublicKey(data)
	case curve != nil && format == RawPrivate:
		return curve.PrivateKey(data)
	case octets != nil && format == RawPublic:
		return octets.PublicKey(data)
	case octets != nil && format == RawPrivate:
		return octets.privateKey(data)
	case lattice != nil && format == RawPublic:
		return lattice.fromPublic(data)
	case lattice != nil && format == RawSeed:
		return lattice.fromSeed(data)
	}
	return nil, ErrNotRaw
}
