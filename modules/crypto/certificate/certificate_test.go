package certificate

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"fmt"
	"net"
	"strings"
	"testing"
)

func TestNamesAreWrittenAsNodeDoes(t *testing.T) {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	template := &x509.Certificate{
		Subject:  pkix.Name{CommonName: "a, b", Country: []string{"IS"}},
		DNSNames: []string{"a.test", "b.test, DNS:c.test"}, IPAddresses: []net.IP{net.IPv6loopback}, OCSPServer: []string{"http://o.test"},
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		t.Fatal(err)
	}
	certs, err := ParsePEM([]byte("\ufeff" + strings.ReplaceAll(PEM(der), "\n", "\r\n")))
	if len(certs) != 1 {
		t.Fatal(certs, err)
	}
	got := fmt.Sprint(Attributes(certs[0].Subject), AltNames(certs[0]), InfoAccess(certs[0]))
	if want := `[C=IS CN=a\, b]DNS:a.test, DNS:"b.test\u002c DNS:c.test", IP Address:0:0:0:0:0:0:0:1[OCSP - URI=http://o.test]`; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestMatchesHost(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"A.test.", "a.TEST"}: true, {"*.a.test", "b.a.test"}: true, {"b*d.a.test", "bcd.a.test"}: true,
		{"*.test", "a.test"}: false, {"*.a.test", "c.b.a.test"}: false, {"a.*.test", "a.b.test"}: false,
		{"bc*cd.a.test", "bcd.a.test"}: false, {"", ""}: false, {"k.test", "\u212a.test"}: false,
	} {
		if MatchesHost(pair[0], pair[1]) != want {
			t.Errorf("%q: want %v", pair, want)
		}
	}
}
