// Package ossl holds errors worded as Node gets them from OpenSSL, since programs match on them.
package ossl

// An Error becomes a JavaScript error of its Class, with its Code if it has one.
type Error struct{ Class, Code, Message string }

func (e Error) Error() string { return e.Message }

// New returns a plain Error.
func New(code, message string) Error { return Error{"Error", code, message} }

// TypeError returns a TypeError.
func TypeError(code, message string) Error { return Error{"TypeError", code, message} }

// Unsupported refuses, by name, something that Node has and Go's libraries do not.
func Unsupported(what string) Error {
	return New("ERR_FEATURE_UNAVAILABLE_ON_PLATFORM", what+" is not supported by gonode")
}

// ErrBadDecrypt is for a wrong key or passphrase.
var ErrBadDecrypt = Error{"Error", "ERR_OSSL_BAD_DECRYPT", "error:1C800064:Provider routines::bad decrypt"}
