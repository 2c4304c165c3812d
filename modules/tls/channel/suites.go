package channel

import (
	"crypto/tls"
	"slices"
	"strings"
)

// A Suite is a cipher suite that crypto/tls has, under OpenSSL's name for it.
type Suite struct {
	ID   uint16
	Name string
	// classes are the further words by which a cipher list can pick the suite.
	classes string
}

// suites are in order of preference. Those of TLS 1.3 come first.
var suites = [...]Suite{
	{tls.TLS_AES_256_GCM_SHA384, "TLS_AES_256_GCM_SHA384", ""},
	{tls.TLS_CHACHA20_POLY1305_SHA256, "TLS_CHACHA20_POLY1305_SHA256", ""},
	{tls.TLS_AES_128_GCM_SHA256, "TLS_AES_128_GCM_SHA256", ""},
	{tls.TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256, "ECDHE-RSA-AES128-GCM-SHA256", "ECDHE aRSA AES AES128 AESGCM TLSv1.2"},
	{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, "ECDHE-ECDSA-AES128-GCM-SHA256", "ECDHE ECDSA AES AES128 AESGCM TLSv1.2"},
	{tls.TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384, "ECDHE-RSA-AES256-GCM-SHA384", "ECDHE aRSA AES AES256 AESGCM TLSv1.2"},
	{tls.TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384, "ECDHE-ECDSA-AES256-GCM-SHA384", "ECDHE ECDSA AES AES256 AESGCM TLSv1.2"},
	{tls.TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256, "ECDHE-RSA-CHACHA20-POLY1305", "ECDHE aRSA CHACHA20 TLSv1.2"},
	{tls.TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256, "ECDHE-ECDSA-CHACHA20-POLY1305", "ECDHE ECDSA CHACHA20 TLSv1.2"},
	{tls.TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA256, "ECDHE-RSA-AES128-SHA256", "ECDHE aRSA AES AES128 SHA256 TLSv1.2"},
	{tls.TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA256, "ECDHE-ECDSA-AES128-SHA256", "ECDHE ECDSA AES AES128 SHA256 TLSv1.2"},
	{tls.TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA, "ECDHE-RSA-AES128-SHA", "ECDHE aRSA AES AES128 SHA SHA1 TLSv1.0"},
	{tls.TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA, "ECDHE-ECDSA-AES128-SHA", "ECDHE ECDSA AES AES128 SHA SHA1 TLSv1.0"},
	{tls.TLS_ECDHE_RSA_WITH_AES_256_CBC_SHA, "ECDHE-RSA-AES256-SHA", "ECDHE aRSA AES AES256 SHA SHA1 TLSv1.0"},
	{tls.TLS_ECDHE_ECDSA_WITH_AES_256_CBC_SHA, "ECDHE-ECDSA-AES256-SHA", "ECDHE ECDSA AES AES256 SHA SHA1 TLSv1.0"},
	{tls.TLS_RSA_WITH_AES_128_GCM_SHA256, "AES128-GCM-SHA256", "RSA aRSA AES AES128 AESGCM TLSv1.2"},
	{tls.TLS_RSA_WITH_AES_256_GCM_SHA384, "AES256-GCM-SHA384", "RSA aRSA AES AES256 AESGCM TLSv1.2"},
	{tls.TLS_RSA_WITH_AES_128_CBC_SHA256, "AES128-SHA256", "RSA aRSA AES AES128 SHA256 TLSv1.2"},
	{tls.TLS_RSA_WITH_AES_128_CBC_SHA, "AES128-SHA", "RSA aRSA AES AES128 SHA SHA1 SSLv3"},
	{tls.TLS_RSA_WITH_AES_256_CBC_SHA, "AES256-SHA", "RSA aRSA AES AES256 SHA SHA1 SSLv3"},
}

// Suites lists every suite.
func Suites() []Suite { return suites[:] }

// Version names the version of the protocol that introduced the suite.
func (s Suite) Version() string {
	if s.classes == "" {
		return "TLSv1.3"
	}
	return s.classes[strings.LastIndexByte(s.classes, ' ')+1:]
}

// matches reports whether the suite has all the words of a term such as "ECDHE+AESGCM".
func (s Suite) matches(term string) bool {
	for word := range strings.SplitSeq(term, "+") {
		switch word {
		case "ALL", "DEFAULT", "HIGH":
			word = "ECDHE"
			if !strings.HasPrefix(s.classes, word) {
				word = "RSA"
			}
		case "EECDH", "kEECDH", "kECDHE", "ECDH":
			word = "ECDHE"
		case "kRSA":
			word = "RSA"
		case "aECDSA":
			word = "ECDSA"
		}
		if word != s.Name && !strings.Contains(" "+s.classes+" ", " "+word+" ") {
			return false
		}
	}
	return term != ""
}

// SelectSuites reads a cipher list in OpenSSL's language. It returns the suites that it picks for
// TLS 1.2 and earlier, and those that it names for TLS 1.3.
func SelectSuites(list string) (older, newer []uint16) {
	var banned []uint16
	for _, term := range strings.FieldsFunc(list, func(c rune) bool { return c == ':' || c == ',' || c == ' ' }) {
		term, _, _ = strings.Cut(term, "@")
		for _, suite := range &suites {
			picked := &older
			if suite.classes == "" {
				picked = &newer
			}
			switch {
			case !suite.matches(strings.TrimLeft(term, "!-+")), term[0] == '+':
			case term[0] == '!':
				banned = append(banned, suite.ID)
				fallthrough
			case term[0] == '-':
				*picked = slices.DeleteFunc(*picked, func(id uint16) bool { return id == suite.ID })
			case !slices.Contains(banned, suite.ID) && !slices.Contains(*picked, suite.ID):
				*picked = append(*picked, suite.ID)
			}
		}
	}
	return older, newer
}

// A Group is a way to agree on a key, under OpenSSL's name for it.
type Group struct {
	ID   tls.CurveID
	Name string
	Bits int
	nist string
}

var groups = [...]Group{
	{tls.X25519MLKEM768, "X25519MLKEM768", 768, ""},
	{tls.X25519, "X25519", 253, ""},
	{tls.CurveP256, "prime256v1", 256, "P-256"},
	{tls.CurveP384, "secp384r1", 384, "P-384"},
	{tls.CurveP521, "secp521r1", 521, "P-521"},
}

// Groups lists every group.
func Groups() []Group { return groups[:] }

// SelectGroups reads a list such as "P-256:X25519", leaving out the groups that crypto/tls lacks.
func SelectGroups(list string) (ids []tls.CurveID) {
	for name := range strings.SplitSeq(list, ":") {
		for _, group := range &groups {
			if name != "" && (strings.EqualFold(name, group.Name) || name == group.nist) {
				ids = append(ids, group.ID)
			}
		}
	}
	return ids
}
