package channel

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"errors"
	"io"
	"slices"
	"testing"
	"time"

	"go.uber.org/goleak"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// issue makes a certificate that lasts for life, signed by issuer or else by itself.
func issue(t *testing.T, name string, issuer *tls.Certificate, life time.Duration) *tls.Certificate {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, NotAfter: time.Now().Add(life), IsCA: true, BasicConstraintsValid: true,
	}
	if issuer == nil {
		issuer = &tls.Certificate{Leaf: template, PrivateKey: key}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, issuer.Leaf, key.Public(), issuer.PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	leaf, _ := x509.ParseCertificate(der)
	return &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key, Leaf: leaf}
}

// shake runs a handshake, moving at most step bytes at a time.
func shake(client, server *Channel, config *tls.Config, step int) error {
	for done := 0; done < 2; client, server = server, client {
		for piece := range slices.Chunk(client.Output(), step) {
			server.Feed(piece)
			_, _ = server.Handshake()
		}
		progress, err := server.Handshake()
		if progress == NeedConfig {
			server.Configure(config)
			progress, err = server.Handshake()
		}
		if err != nil {
			client.Abandon()
			return err
		}
		if done++; progress != Established {
			done = 0
		}
	}
	return nil
}

func TestDataSurvivesAnySplit(t *testing.T) {
	config := &tls.Config{Certificates: []tls.Certificate{*issue(t, "a", nil, time.Hour)}}
	rapid.Check(t, func(t *rapid.T) {
		version := rapid.SampledFrom([]uint16{tls.VersionTLS12, tls.VersionTLS13}).Draw(t, "version")
		step := rapid.IntRange(1, 3000).Draw(t, "step")
		sent := bytes.Repeat([]byte("0123456"), rapid.IntRange(0, 3000).Draw(t, "size"))
		client, server := Client(&tls.Config{InsecureSkipVerify: true, MaxVersion: version}, nil), Server()
		if err := errors.Join(shake(client, server, config, step), server.Write(sent), server.CloseWrite()); err != nil {
			t.Fatal(err)
		}
		var got []byte
		var err error
		buf := make([]byte, 1000)
		for piece := range slices.Chunk(server.Output(), step) {
			client.Feed(piece)
			for n := 1; n > 0; got = append(got, buf[:n]...) {
				n, err = client.Read(buf)
			}
		}
		if !errors.Is(err, io.EOF) || !bytes.Equal(got, sent) {
			t.Fatalf("got %d of %d bytes, then %v", len(got), len(sent), err)
		}
	})
}

func TestSessionResumes(t *testing.T) {
	config := &tls.Config{Certificates: []tls.Certificate{*issue(t, "a", nil, time.Hour)}}
	config.SetSessionTicketKeys([][32]byte{{1}})
	session := []byte("not a session")
	for _, want := range []bool{false, true} {
		client, server := Client(&tls.Config{InsecureSkipVerify: true}, session), Server()
		if err := shake(client, server, config, 1<<16); err != nil {
			t.Fatal(err)
		}
		client.Feed(server.Output())
		if _, err := client.Read(make([]byte, 1)); err != nil || client.State().DidResume != want {
			t.Fatalf("resumed %v, error %v", !want, err)
		}
		session = client.Sessions()[0]
	}
}

func TestFailuresHaveOpenSSLReasons(t *testing.T) {
	for input, want := range map[string]string{"GET / HTTP/1.1\r\n": "http request", "hello world": "wrong version number"} {
		server := Server()
		server.Feed([]byte(input))
		_, err := server.Handshake()
		if e, ok := errors.AsType[*Error](err); !ok || e.Reason != want {
			t.Errorf("%q: got %v, want %s", input, err, want)
		}
	}
}

func TestVerify(t *testing.T) {
	type certs = []*x509.Certificate
	root := issue(t, "root", nil, time.Hour)
	middle := issue(t, "middle", root, time.Hour)
	r, m, leaf := root.Leaf, middle.Leaf, issue(t, "leaf", middle, time.Hour).Leaf
	for _, c := range []struct {
		trust Trust
		sent  certs
		want  string
	}{
		{Trust{Authorities: certs{r}}, certs{leaf, m}, ""},
		{Trust{Authorities: certs{r, m}}, certs{leaf}, ""},
		{Trust{Authorities: certs{m}, Partial: true}, certs{leaf}, ""},
		{Trust{Authorities: certs{m}}, certs{leaf}, "UNABLE_TO_GET_ISSUER_CERT"},
		{Trust{Authorities: certs{r}}, certs{leaf}, "UNABLE_TO_VERIFY_LEAF_SIGNATURE"},
		{Trust{Authorities: certs{r}}, certs{issue(t, "old", root, -time.Hour).Leaf}, "CERT_HAS_EXPIRED"},
		{Trust{}, certs{leaf, m}, "UNABLE_TO_GET_ISSUER_CERT_LOCALLY"},
		{Trust{}, certs{leaf, m, r}, "SELF_SIGNED_CERT_IN_CHAIN"},
		{Trust{}, certs{r}, "DEPTH_ZERO_SELF_SIGNED_CERT"},
	} {
		got := ""
		if _, err := c.trust.Verify(c.sent, x509.ExtKeyUsageServerAuth); err != nil {
			got = err.Code
		}
		if got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestSelectSuites(t *testing.T) {
	older, newer := SelectSuites("TLS_AES_128_GCM_SHA256:!ECDSA:EECDH+AESGCM:-AES128:AES256-SHA:RC4@SECLEVEL=0")
	if !slices.Equal(older, []uint16{tls.TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384, tls.TLS_RSA_WITH_AES_256_CBC_SHA}) ||
		!slices.Equal(newer, []uint16{tls.TLS_AES_128_GCM_SHA256}) {
		t.Errorf("got %x and %x", older, newer)
	}
}
