package channel

import (
	"bytes"
	"crypto/x509"
	"errors"
	"slices"
	"time"
)

// VerifyError says why a peer's certificate is not trusted, under OpenSSL's code for it.
type VerifyError struct{ Code, Reason string }

func (e *VerifyError) Error() string { return e.Reason }

// Trust decides whose certificates to believe. It does not check names.
type Trust struct {
	// Authorities are trusted if they signed themselves, and otherwise help to complete a chain.
	Authorities []*x509.Certificate
	// Partial trusts all Authorities, whoever signed them.
	Partial bool
	// Pools load further roots. Each is called only if those before it did not vouch for the peer.
	Pools []func() *x509.CertPool
	// Revocations, if there are any, must cover every certificate of a chain.
	Revocations []*x509.RevocationList
}

// Verify checks the certificates that a peer sent. It returns the chain from the peer's own towards a
// root, as far as it is known, even with an error.
func (t *Trust) Verify(sent []*x509.Certificate, usage x509.ExtKeyUsage) ([]*x509.Certificate, *VerifyError) {
	if len(sent) == 0 {
		return nil, &VerifyError{"UNABLE_TO_GET_ISSUER_CERT", "unable to get issuer certificate"}
	}
	options := x509.VerifyOptions{Roots: x509.NewCertPool(), Intermediates: x509.NewCertPool(), KeyUsages: []x509.ExtKeyUsage{usage}}
	for _, cert := range sent[1:] {
		options.Intermediates.AddCert(cert)
	}
	for _, cert := range t.Authorities {
		if t.Partial || selfIssued(cert) {
			options.Roots.AddCert(cert)
		} else {
			options.Intermediates.AddCert(cert)
		}
	}
	chains, err := sent[0].Verify(options)
	for _, load := range t.Pools {
		if _, unknown := errors.AsType[x509.UnknownAuthorityError](err); !unknown {
			break
		}
		options.Roots = load()
		chains, err = sent[0].Verify(options)
	}
	if err != nil {
		chain := FollowIssuers(sent[0], slices.Concat(sent[1:], t.Authorities))
		return chain, t.explain(err, chain)
	}
	return chains[0], t.checkRevocations(chains[0])
}

func selfIssued(cert *x509.Certificate) bool { return issued(cert, cert) }

func issued(issuer, cert *x509.Certificate) bool {
	return bytes.Equal(cert.RawIssuer, issuer.RawSubject) &&
		(cert.AuthorityKeyId == nil || issuer.SubjectKeyId == nil || bytes.Equal(cert.AuthorityKeyId, issuer.SubjectKeyId))
}

// FollowIssuers builds a chain by names alone. It changes known.
func FollowIssuers(leaf *x509.Certificate, known []*x509.Certificate) []*x509.Certificate {
	chain := []*x509.Certificate{leaf}
	for last := leaf; !selfIssued(last); chain = append(chain, last) {
		i := slices.IndexFunc(known, func(c *x509.Certificate) bool { return issued(c, last) })
		if i < 0 {
			break
		}
		last = known[i]
		known = slices.Delete(known, i, i+1)
	}
	return chain
}

// explain picks the error that OpenSSL reports last, which is the one that Node passes on.
func (t *Trust) explain(err error, chain []*x509.Certificate) *VerifyError {
	now := time.Now()
	for _, cert := range chain {
		if now.Before(cert.NotBefore) {
			return &VerifyError{"CERT_NOT_YET_VALID", "certificate is not yet valid"}
		}
		if now.After(cert.NotAfter) {
			return &VerifyError{"CERT_HAS_EXPIRED", "certificate has expired"}
		}
	}
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](err); ok {
		switch invalid.Reason {
		case x509.IncompatibleUsage:
			return &VerifyError{"INVALID_PURPOSE", "unsuitable certificate purpose"}
		case x509.TooManyIntermediates:
			return &VerifyError{"PATH_LENGTH_EXCEEDED", "path length constraint exceeded"}
		case x509.NotAuthorizedToSign:
			return &VerifyError{"INVALID_CA", "invalid CA certificate"}
		case x509.Expired:
			return &VerifyError{"CERT_HAS_EXPIRED", "certificate has expired"}
		}
		return &VerifyError{"CERT_REJECTED", err.Error()}
	}
	const hint = "; if the root CA is installed locally, try running Node.js with --use-system-ca"
	last := chain[len(chain)-1]
	switch ours := slices.ContainsFunc(t.Authorities, last.Equal); {
	case selfIssued(last) && ours:
		return &VerifyError{"CERT_SIGNATURE_FAILURE", "certificate signature failure"}
	case selfIssued(last) && len(chain) == 1:
		return &VerifyError{"DEPTH_ZERO_SELF_SIGNED_CERT", "self-signed certificate" + hint}
	case selfIssued(last):
		return &VerifyError{"SELF_SIGNED_CERT_IN_CHAIN", "self-signed certificate in certificate chain"}
	case len(chain) == 1:
		return &VerifyError{"UNABLE_TO_VERIFY_LEAF_SIGNATURE", "unable to verify the first certificate" + hint}
	case ours:
		return &VerifyError{"UNABLE_TO_GET_ISSUER_CERT", "unable to get issuer certificate"}
	}
	return &VerifyError{"UNABLE_TO_GET_ISSUER_CERT_LOCALLY", "unable to get local issuer certificate"}
}

// ParseRevocationList reads the parts of a list that Verify needs. It also takes version 1, which
// OpenSSL writes unless it is told to number its lists, and which x509.ParseRevocationList refuses.
func ParseRevocationList(der []byte) (*x509.RevocationList, error) {
	if list, err := x509.ParseRevocationList(der); err == nil {
		return list, nil
	}
	old, err := x509.ParseDERCRL(der) //nolint:staticcheck // nothing newer reads version 1
	if err != nil {
		return nil, err
	}
	list := &x509.RevocationList{RawTBSRevocationList: old.TBSCertList.Raw, Signature: old.SignatureValue.RightAlign(), NextUpdate: old.TBSCertList.NextUpdate}
	list.SignatureAlgorithm = map[string]x509.SignatureAlgorithm{
		"1.2.840.113549.1.1.11": x509.SHA256WithRSA, "1.2.840.113549.1.1.12": x509.SHA384WithRSA, "1.2.840.113549.1.1.13": x509.SHA512WithRSA,
		"1.2.840.10045.4.3.2": x509.ECDSAWithSHA256, "1.2.840.10045.4.3.3": x509.ECDSAWithSHA384, "1.2.840.10045.4.3.4": x509.ECDSAWithSHA512,
		"1.3.101.112": x509.PureEd25519,
	}[old.SignatureAlgorithm.Algorithm.String()]
	for _, entry := range old.TBSCertList.RevokedCertificates {
		list.RevokedCertificateEntries = append(list.RevokedCertificateEntries, x509.RevocationListEntry{SerialNumber: entry.SerialNumber})
	}
	return list, nil
}

func (t *Trust) checkRevocations(chain []*x509.Certificate) *VerifyError {
	for i := 0; i < len(chain)-1 && len(t.Revocations) > 0; i++ {
		at := slices.IndexFunc(t.Revocations, func(list *x509.RevocationList) bool {
			return chain[i+1].CheckSignature(list.SignatureAlgorithm, list.RawTBSRevocationList, list.Signature) == nil
		})
		if at < 0 {
			return &VerifyError{"UNABLE_TO_GET_CRL", "unable to get certificate CRL"}
		}
		list := t.Revocations[at]
		for _, entry := range list.RevokedCertificateEntries {
			if entry.SerialNumber.Cmp(chain[i].SerialNumber) == 0 {
				return &VerifyError{"CERT_REVOKED", "certificate revoked"}
			}
		}
		if !list.NextUpdate.IsZero() && time.Now().After(list.NextUpdate) {
			return &VerifyError{"CRL_HAS_EXPIRED", "CRL has expired"}
		}
	}
	return nil
}
