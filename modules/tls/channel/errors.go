package channel

import (
	"crypto/tls"
	"errors"
	"io"
	"net"
	"strings"
)

// Error is a failure of the protocol. Programs tell these apart by OpenSSL's words for them.
type Error struct {
	// Reason is what OpenSSL calls the failure, such as "wrong version number".
	Reason string
	Cause  error
}

func (e *Error) Error() string { return e.Reason + ": " + e.Cause.Error() }

// Unwrap returns the error from crypto/tls.
func (e *Error) Unwrap() error { return e.Cause }

func describe(err error) error {
	if err == nil || errors.Is(err, io.EOF) {
		return err
	}
	return &Error{Reason: reason(err), Cause: err}
}

func reason(err error) string {
	if record, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		switch start := string(record.RecordHeader[:]); {
		case strings.HasPrefix(start, "GET "), strings.HasPrefix(start, "PUT "), start == "POST ", start == "HEAD ":
			return "http request"
		case start == "CONNE":
			return "https proxy request"
		case strings.Contains(record.Msg, "oversized"):
			return "packet length too long"
		}
		return "wrong version number"
	}
	if op, ok := errors.AsType[*net.OpError](err); ok && op.Op == "remote error" {
		return alertReason(strings.TrimPrefix(op.Err.Error(), "tls: "))
	}
	for _, known := range [...][2]string{
		{"unsupported versions", "unsupported protocol"},
		{"unsupported protocol version", "unsupported protocol"},
		{"no supported versions", "no protocols available"},
		{"no cipher suite supported", "no shared cipher"},
		{"no certificates configured", "no shared cipher"},
		{"no key exchanges supported", "no suitable key share"},
		{"signature algorithms", "no shared signature algorithms"},
		{"didn't provide a certificate", "peer did not return a certificate"},
		{"application protocols", "no application protocol"},
		{"bad record MAC", "decryption failed or bad record mac"},
		{"unexpected", "unexpected message"},
		{"protocol is shutdown", "protocol is shutdown"},
	} {
		if strings.Contains(err.Error(), known[0]) {
			return known[1]
		}
	}
	return "handshake failure"
}

// alertReason names an alert from the peer. OpenSSL's name says which version introduced it.
func alertReason(alert string) string {
	switch alert {
	case "handshake failure", "unexpected message", "bad certificate", "illegal parameter", "unsupported certificate":
		return "ssl/tls alert " + alert
	case "bad record MAC":
		return "ssl/tls alert bad record mac"
	case "expired certificate", "revoked certificate", "unknown certificate":
		return "ssl/tls alert certificate " + strings.TrimSuffix(alert, " certificate")
	case "certificate required", "missing extension":
		return "tlsv13 alert " + alert
	case "protocol version not supported":
		alert = "protocol version"
	case "unknown certificate authority":
		alert = "unknown ca"
	case "error decoding message":
		alert = "decode error"
	case "error decrypting message":
		alert = "decrypt error"
	case "unrecognized name":
		return "tlsv1 unrecognized name"
	}
	return "tlsv1 alert " + alert
}
