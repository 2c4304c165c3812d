package main

// These tests have gonode speak with Go's own HTTP, which shares no code with its servers and clients.

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const keyFolder = testdata + "/tls/fixtures"

// payload is larger than any window or buffer on the way.
var payload = bytes.Repeat([]byte("0123456789"), 300_000)

func testTLS(t *testing.T) *tls.Config {
	t.Helper()
	identity, err := tls.LoadX509KeyPair(filepath.Join(keyFolder, "server.pem"), filepath.Join(keyFolder, "server.key"))
	if err != nil {
		t.Fatal(err)
	}
	authority, err := os.ReadFile(filepath.Join(keyFolder, "ca.pem"))
	if err != nil {
		t.Fatal(err)
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(authority)
	return &tls.Config{Certificates: []tls.Certificate{identity}, RootCAs: roots}
}

func TestClientsAgainstGoServer(t *testing.T) {
	echo := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // a short body shows in the output
		w.Header().Set("Trailer", "Seen")
		_, _ = w.Write(body)
		w.Header().Set("Seen", r.Proto)
	})
	plain, secure := httptest.NewServer(echo), httptest.NewUnstartedServer(echo)
	defer plain.Close()
	secure.TLS, secure.EnableHTTP2 = testTLS(t), true
	secure.StartTLS()
	defer secure.Close()

	got := gonode(t, keyFolder, "", "-e", `
		const { once } = require('events'), { ca } = require('./keys'), [, plain, secure] = process.argv;
		const body = Buffer.alloc(3e6, '0123456789'), echoed = async (stream) => Buffer.concat(await stream.toArray()).equals(body);
		(async () => {
			for (const [scheme, url] of [['http', plain], ['https', secure], ['https', secure]]) {
				const req = require(scheme).request(url, { method: 'POST', ca }).end(body), [res] = await once(req, 'response');
				console.log(await echoed(res), res.trailers.seen, req.reusedSocket);
			}
			const session = require('http2').connect(secure, { ca }), stream = session.request({ ':method': 'POST' }).end(body);
			console.log(...await Promise.all([echoed(stream), once(stream, 'trailers').then(([trailers]) => trailers.seen)]));
			session.close();
			console.log(body.equals(await (await fetch(plain, { method: 'POST', body })).bytes()));
		})()`, plain.URL, secure.URL)
	if want := "true HTTP/1.1 false\ntrue HTTP/1.1 false\ntrue HTTP/1.1 true\ntrue HTTP/2.0\ntrue\n"; got.stdout != want {
		t.Errorf("got %q, want %q\n%s", got.stdout, want, got.stderr)
	}
}

// The script starts its servers, and then asks a Go server to call each of them and say what it saw.
func TestServersAgainstGoClient(t *testing.T) {
	transport := &http.Transport{TLSClientConfig: testTLS(t), ForceAttemptHTTP2: true}
	defer transport.CloseIdleConnections()
	caller := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// A body of unknown length is sent in chunks.
		response, err := (&http.Client{Transport: transport}).Post(r.URL.RawQuery, "text/plain", io.MultiReader(bytes.NewReader(payload)))
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadGateway)
			return
		}
		body, err := io.ReadAll(response.Body)
		_, _ = fmt.Fprint(w, response.Proto, " ", bytes.Equal(body, payload), " ", response.Trailer.Get("Seen"), " ", err, " ", response.Body.Close())
	}))
	defer caller.Close()

	got := gonode(t, keyFolder, "", "-e", `
		const { once } = require('events'), { server: identity } = require('./keys');
		const echo = async (req, res) => {
			res.setHeader('Trailer', 'Seen').write(Buffer.concat(await req.toArray()));
			res.addTrailers({ Seen: req.httpVersion });
			res.end();
		};
		(async () => {
			for (const [scheme, server] of [
				['http', require('http').createServer(echo)],
				['https', require('https').createServer(identity, echo)],
				['https', require('http2').createSecureServer(identity, echo)],
			]) {
				await once(server.listen(0, '127.0.0.1'), 'listening');
				console.log(await (await fetch(process.argv[1] + '?' + scheme + '://127.0.0.1:' + server.address().port)).text());
				server.close();
			}
		})()`, caller.URL)
	if want := strings.Repeat("HTTP/1.1 true 1.1 <nil> <nil>\n", 2) + "HTTP/2.0 true 2.0 <nil> <nil>\n"; got.stdout != want {
		t.Errorf("got %q, want %q\n%s", got.stdout, want, got.stderr)
	}
}
