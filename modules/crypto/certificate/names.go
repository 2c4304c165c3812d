package certificate

import (
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"fmt"
	"net/netip"
	"slices"
	"strings"
)

// An Attribute is one labelled part of a name, such as CN=example.com.
type Attribute struct{ Label, Value string }

// Attributes lists the parts of a subject or an issuer, in the certificate's order.
func Attributes(name pkix.Name) []Attribute {
	var parts []Attribute
	for _, part := range name.Names {
		parts = append(parts, Attribute{label(part.Type), fmt.Sprint(part.Value)})
	}
	return parts
}

func label(id asn1.ObjectIdentifier) string {
	const known = " 2.5.4.3=CN 2.5.4.4=SN 2.5.4.5=serialNumber 2.5.4.6=C 2.5.4.7=L 2.5.4.8=ST 2.5.4.9=street" +
		" 2.5.4.10=O 2.5.4.11=OU 2.5.4.12=title 2.5.4.13=description 2.5.4.15=businessCategory 2.5.4.17=postalCode" +
		" 2.5.4.41=name 2.5.4.42=GN 2.5.4.43=initials 2.5.4.46=dnQualifier 2.5.4.97=organizationIdentifier" +
		" 1.2.840.113549.1.9.1=emailAddress 1.2.840.113549.1.9.2=unstructuredName" +
		" 0.9.2342.19200300.100.1.1=UID 0.9.2342.19200300.100.1.25=DC 1.3.6.1.4.1.311.60.2.1.1=jurisdictionL" +
		" 1.3.6.1.4.1.311.60.2.1.2=jurisdictionST 1.3.6.1.4.1.311.60.2.1.3=jurisdictionC "
	if _, after, found := strings.Cut(known, " "+id.String()+"="); found {
		return after[:strings.IndexByte(after, ' ')]
	}
	return id.String()
}

// String writes the attribute with the escapes of RFC 2253.
func (a Attribute) String() string {
	out := []byte(a.Label + "=")
	for i, c := range []byte(a.Value) {
		switch {
		case c < ' ' || c == 0x7f:
			out = fmt.Appendf(out, `\%02X`, c)
		case strings.IndexByte(`,+"\<>;`, c) >= 0, c == '#' && i == 0, c == ' ' && (i == 0 || i == len(a.Value)-1):
			out = append(out, '\\', c)
		default:
			out = append(out, c)
		}
	}
	return string(out)
}

// AltNames lists the subject's other names, as in "DNS:a.example, IP Address:127.0.0.1", or returns "".
func AltNames(cert *x509.Certificate) string {
	var names []asn1.RawValue
	_, _ = asn1.Unmarshal(extension(cert, 2, 5, 29, 17), &names) // absent, or parsed once already
	var parts []string
	for _, name := range names {
		kind, value := generalName(name)
		parts = append(parts, kind+":"+Quote(value))
	}
	return strings.Join(parts, ", ")
}

// InfoAccess says where to learn about the issuer, under labels such as "OCSP - URI".
func InfoAccess(cert *x509.Certificate) []Attribute {
	var entries []struct {
		Method   asn1.ObjectIdentifier
		Location asn1.RawValue
	}
	_, _ = asn1.Unmarshal(extension(cert, 1, 3, 6, 1, 5, 5, 7, 1, 1), &entries) // absent, or parsed once already
	var found []Attribute
	for _, entry := range entries {
		method := entry.Method.String()
		switch method {
		case "1.3.6.1.5.5.7.48.1":
			method = "OCSP"
		case "1.3.6.1.5.5.7.48.2":
			method = "CA Issuers"
		}
		kind, value := generalName(entry.Location)
		found = append(found, Attribute{method + " - " + kind, value})
	}
	return found
}

func generalName(name asn1.RawValue) (kind, value string) {
	switch name.Tag {
	case 1:
		return "email", string(name.Bytes)
	case 2:
		return "DNS", string(name.Bytes)
	case 4:
		var sequence pkix.RDNSequence
		var directory pkix.Name
		_, _ = asn1.Unmarshal(name.Bytes, &sequence) // a broken name is an empty one
		directory.FillFromRDNSequence(&sequence)
		var parts []string
		for _, part := range slices.Backward(Attributes(directory)) {
			parts = append(parts, part.String())
		}
		return "DirName", strings.Join(parts, ",")
	case 6:
		return "URI", string(name.Bytes)
	case 7:
		if ip, ok := netip.AddrFromSlice(name.Bytes); ok && ip.Is4() {
			return "IP Address", ip.String()
		}
		var groups []string
		for pair := range slices.Chunk(name.Bytes, 2) {
			groups = append(groups, fmt.Sprintf("%X", int(pair[0])<<8|int(pair[len(pair)-1])))
		}
		return "IP Address", strings.Join(groups, ":")
	case 8:
		var id x509.OID
		_ = id.UnmarshalBinary(name.Bytes) // a broken one is an empty one
		return "Registered ID", id.String()
	}
	return "othername", "<unsupported>"
}

// Quote makes a name a JSON string if it could otherwise pass for several names in a list.
func Quote(name string) string {
	if !strings.ContainsFunc(name, func(c rune) bool { return c < ' ' || c > '~' || strings.ContainsRune(`"\,'`, c) }) {
		return name
	}
	out := []byte{'"'}
	for _, c := range []byte(name) {
		switch {
		case c == '"' || c == '\\':
			out = append(out, '\\', c)
		case c < ' ' || c > '~' || c == ',':
			out = fmt.Appendf(out, `\u%04x`, c)
		default:
			out = append(out, c)
		}
	}
	return string(out) + `"`
}

// MatchesHost reports whether a name in a certificate covers host. A wildcard stands for part or all of
// the first label, beneath at least two others.
func MatchesHost(pattern, host string) bool {
	if strings.ContainsFunc(pattern+host, func(c rune) bool { return c <= ' ' || c > 0x7f }) {
		return false
	}
	normal := func(name string) string { return strings.ToLower(strings.TrimSuffix(name, ".")) }
	want, have := strings.Split(normal(pattern), "."), strings.Split(normal(host), ".")
	if slices.Contains(want, "") || !slices.Equal(want[1:], have[1:]) {
		return false
	}
	prefix, suffix, wild := strings.Cut(want[0], "*")
	if !wild || strings.Contains(want[0], "xn--") {
		return want[0] == have[0]
	}
	rest, starts := strings.CutPrefix(have[0], prefix)
	return len(want) > 2 && !strings.Contains(suffix, "*") && starts && strings.HasSuffix(rest, suffix)
}
