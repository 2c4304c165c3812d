package tls

// This file is the authorities that are trusted when a context names none. Nothing is read until a
// certificate has to be checked, and the system's store only if the extra ones do not vouch for it.

import (
	"crypto/x509"
	"fmt"
	"os"
	"slices"
	"sync"

	"golang.org/x/crypto/x509roots/fallback/bundle"

	"github.com/gonode/gonode/modules/crypto/certificate"
	"github.com/gonode/gonode/modules/tls/channel"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

type roots struct {
	// extra gives those of NODE_EXTRA_CA_CERTS. chosen, unless it is nil, replaces all others.
	extra   func() []*x509.Certificate
	chosen  []*x509.Certificate
	bundled func() *x509.CertPool
	lists   map[string]js.Value
}

func systemPool() *x509.CertPool {
	pool, err := x509.SystemCertPool()
	if err != nil {
		return x509.NewCertPool()
	}
	return pool
}

func bundledPool() *x509.CertPool {
	pool := x509.NewCertPool()
	for root := range bundle.Roots() {
		if cert, err := x509.ParseCertificate(root.Certificate); err == nil {
			pool.AddCertWithConstraint(cert, root.Constraint)
		}
	}
	return pool
}

func (m *Module) defaultTrust() channel.Trust {
	switch r := &m.roots; {
	case r.chosen != nil:
		return channel.Trust{Authorities: r.chosen}
	case m.rt.Flags.Has("use-bundled-ca"):
		return channel.Trust{Authorities: r.extra(), Pools: []func() *x509.CertPool{r.bundled}}
	default:
		return channel.Trust{Authorities: r.extra(), Pools: []func() *x509.CertPool{systemPool, r.bundled}}
	}
}

func (m *Module) readExtraRoots(path string) (certs []*x509.Certificate) {
	if path == "" {
		return nil
	}
	text, err := os.ReadFile(m.rt.Dir.Path(path))
	if err == nil {
		certs, err = certificate.ParsePEM(text)
	} else {
		err = fmt.Errorf("error:80000002:system library::%s", capital(bind.Errno(err).Error()))
	}
	if err != nil {
		m.rt.Stderr.WriteNow(fmt.Appendf(nil, "Warning: Ignoring extra certs from `%s`, load failed: %s\n", path, err))
	}
	return certs
}

func capital(text string) string { return string(text[0]&^0x20) + text[1:] }

// systemFiles are where systems keep their authorities in one file.
var systemFiles = [...]string{"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}

func (m *Module) listRoots(kind string) (list [][]byte) {
	raw := func(certs []*x509.Certificate) {
		for _, cert := range certs {
			list = append(list, cert.Raw)
		}
	}
	switch {
	case kind == "bundled":
		for root := range bundle.Roots() {
			list = append(list, root.Certificate)
		}
	case kind == "extra":
		raw(m.roots.extra())
	case kind == "system":
		for _, path := range append([]string{m.rt.Env.Get("SSL_CERT_FILE")}, systemFiles[:]...) {
			if text, err := os.ReadFile(path); err == nil {
				return certificate.Blocks(text, "CERTIFICATE")
			}
		}
	case m.roots.chosen != nil:
		raw(m.roots.chosen)
	case m.rt.Flags.Has("use-system-ca") || m.rt.Env.Get("NODE_USE_SYSTEM_CA") == "1":
		return slices.Concat(m.listRoots("bundled"), m.listRoots("system"), m.listRoots("extra"))
	default:
		return slices.Concat(m.listRoots("bundled"), m.listRoots("extra"))
	}
	return list
}

func (m *Module) showRoots(kind string) js.Value {
	if m.roots.lists[kind] == nil {
		list := m.rt.NewArray()
		for _, der := range m.listRoots(kind) {
			js.Push(list, js.Str(certificate.PEM(der)))
		}
		m.roots.lists[kind] = m.rt.Freeze(list)
	}
	return m.roots.lists[kind]
}

func (m *Module) chooseRoots(c js.Call) js.Value {
	rt, chosen := m.rt, []*x509.Certificate{}
	given := rt.CheckArray(c.Argument(0), "certs")
	for i, v := range given {
		if !js.IsString(v) && !js.IsView(v) {
			panic(rt.InvalidArgType(fmt.Sprintf("certs[%d]", i), v, "string", "ArrayBufferView"))
		}
		certs, err := certificate.ParsePEM(m.material(v, "certs"))
		if err != nil {
			panic(m.libraryError("ERR_OSSL_PEM_", "PEM routines", "ASN1 lib", err.Error()))
		}
		for _, cert := range certs {
			if !slices.ContainsFunc(chosen, cert.Equal) {
				chosen = append(chosen, cert)
			}
		}
	}
	if len(given) > 0 && len(chosen) == 0 {
		panic(rt.Error("ERR_CRYPTO_OPERATION_FAILED", "No valid certificates found in the provided array"))
	}
	m.roots.chosen = chosen
	delete(m.roots.lists, "default")
	return js.Undefined
}

func (m *Module) defineRoots(exports bind.Props) {
	rt := m.rt
	m.roots = roots{bundled: sync.OnceValue(bundledPool), lists: map[string]js.Value{}}
	path := rt.Env.Get("NODE_EXTRA_CA_CERTS")
	m.roots.extra = sync.OnceValue(func() []*x509.Certificate { return m.readExtraRoots(path) })
	exports.With(js.Enumerable).Getter("rootCertificates", func(js.Call) js.Value { return m.showRoots("bundled") })
	exports.Method("getCACertificates", 0, func(c js.Call) js.Value {
		kind := rt.CheckString(js.Or(c.Argument(0), js.Str("default")), "type")
		if !slices.Contains([]string{"default", "bundled", "system", "extra"}, kind) {
			panic(rt.InvalidArgValue("type", c.Argument(0), "is invalid"))
		}
		return m.showRoots(kind)
	})
	exports.Method("setDefaultCACertificates", 1, m.chooseRoots)
}
