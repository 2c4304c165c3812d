//go:build !amd64

package pbkdf2

import "crypto"

func kernelsFor(crypto.Hash) []kernel { return nil }
