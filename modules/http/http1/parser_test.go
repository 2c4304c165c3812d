package http1

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// transcript parses the pieces, then the end of input, and describes all that it finds.
func transcript(kind Kind, lenient bool, pieces ...string) string {
	var p Parser
	var out strings.Builder
	p.Reset(kind, 256, lenient)
	fields := func() {
		for _, f := range p.Fields {
			fmt.Fprintf(&out, "%s=%s;", f.Name.In(string(p.Text)), f.Value.In(string(p.Text)))
		}
	}
	for _, piece := range pieces {
		for data, event := []byte(piece), Begin; event != NeedMore; {
			var n int
			event, n = p.Next(data)
			data = data[n:]
			switch event {
			case HeadDone:
				fmt.Fprintf(&out, "[%s%.0d %s %d.%d ", p.Method, p.Status, p.Line.In(string(p.Text)), p.Major, p.Minor)
				fields()
				out.WriteString(map[bool]string{false: "close"}[p.KeepAlive] + map[bool]string{true: "upgrade"}[p.Upgrade] + "]")
			case Body:
				out.Write(p.Chunk)
			case End:
				fields()
				out.WriteString("$")
			case Failed:
				return out.String() + string(p.Err.Code)
			}
		}
	}
	switch p.Finish() {
	case End:
		out.WriteString("$")
	case Failed:
		out.WriteString(string(p.Err.Code))
	}
	return out.String()
}

const (
	get  = "GET / HTTP/1.1\r\n"
	post = "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"
	seen = "[POST / 1.1 Transfer-Encoding=chunked;]"
	ok   = "HTTP/1.1 200 OK\r\n"
)

var cases = []struct {
	name        string
	kind        Kind
	lenient     bool
	input, want string
}{
	{"fields keep case and order", Request, false, get + "b:  1 \r\nA:\r\nb: 2\r\n\r\n", "[GET / 1.1 b=1;A=;b=2;]$"},
	{"pipelined", Request, false, "\r\n" + get + "\r\nPUT /a?b HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi", "[GET / 1.1 ]$[PUT /a?b 1.1 Content-Length=2;]hi$"},
	{"chunks, extensions, trailers", Request, false, post + "2;a=\"b\\\"\"\r\nhi\r\nA\r\n0123456789\r\n0\r\nX: y\r\n\r\n", seen + "hi0123456789X=y;$"},
	{"absolute target", Request, false, "GET http://u@h:1/p HTTP/1.0\r\n\r\n", "[GET http://u@h:1/p 1.0 close]$"},
	{"connect", Request, false, "CONNECT h:443 HTTP/1.1\r\n\r\n", "[CONNECT h:443 1.1 upgrade]$"},
	{"upgrade", Request, false, get + "Connection: a, Upgrade\r\nUpgrade: b\r\n\r\n", "[GET / 1.1 Connection=a, Upgrade;Upgrade=b;upgrade]$"},
	{"body until the end", Response, false, ok + "\r\nabc", "[200 OK 1.1 close]abc$"},
	{"304 has no body", Response, false, "HTTP/1.1 304\r\nContent-Length: 5\r\n\r\n", "[304  1.1 Content-Length=5;]$"},
	{"cut short", Response, false, ok + "Content-Length: 5\r\n\r\nab", "[200 OK 1.1 Content-Length=5;]abHPE_INVALID_EOF_STATE"},
	{"unknown method", Request, false, "GEX", "HPE_INVALID_METHOD"},
	{"not HTTP", Response, false, "SSH-2.0", "HPE_INVALID_CONSTANT"},
	{"bad version", Request, false, "GET / HTTP/1.2\r\n", "HPE_INVALID_VERSION"},
	{"bad status", Response, false, "HTTP/1.1 2000 OK\r\n", "HPE_INVALID_STATUS"},
	{"bare LF", Request, false, get + "A: 1\nB: 2\r\n\r\n", "HPE_CR_EXPECTED"},
	{"bare CR", Request, false, get + "A: 1\rB: 2\r\n\r\n", "HPE_LF_EXPECTED"},
	{"space before colon", Request, false, get + "A : 1\r\n\r\n", "HPE_INVALID_HEADER_TOKEN"},
	{"folded line", Request, false, get + "A: 1\r\n 2\r\n\r\n", "HPE_INVALID_HEADER_TOKEN"},
	{"two lengths", Request, false, get + "Content-Length: 1\r\nContent-Length: 1\r\n\r\n", "HPE_UNEXPECTED_CONTENT_LENGTH"},
	{"huge length", Request, false, get + "Content-Length: 18446744073709551616\r\n\r\n", "HPE_INVALID_CONTENT_LENGTH"},
	{"length and chunked", Request, false, get + "Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n", "HPE_INVALID_TRANSFER_ENCODING"},
	{"chunked not last", Request, false, get + "Transfer-Encoding: chunked, gzip\r\n\r\n", "HPE_INVALID_TRANSFER_ENCODING"},
	{"bad chunk size", Request, false, post + "zz\r\n", seen + "HPE_INVALID_CHUNK_SIZE"},
	{"chunk too long", Request, false, post + "1\r\nab", seen + "aHPE_STRICT"},
	{"head too large", Request, false, get + "A: " + strings.Repeat("a", 254), "HPE_HEADER_OVERFLOW"},
	{"data after close", Request, false, "GET / HTTP/1.0\r\n\r\nGET", "[GET / 1.0 close]$HPE_CLOSED_CONNECTION"},
	{"lenient line ends", Response, true, "HTTP/1.1 200 OK\nA: 1\x01\n 2\nContent-Length: 0\n\n", "[200 OK 1.1 A=1\x01 2;Content-Length=0;]$"},
}

func TestParse(t *testing.T) {
	for _, c := range cases {
		if got := transcript(c.kind, c.lenient, c.input); got != c.want {
			t.Errorf("%s:\n got %q\nwant %q", c.name, got, c.want)
		}
	}
}

func TestSplittingChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := rapid.SampledFrom(cases).Draw(t, "case")
		input := []byte(c.input)
		for range rapid.IntRange(0, 2).Draw(t, "mutations") {
			input[rapid.IntRange(0, len(input)-1).Draw(t, "at")] = rapid.SampledFrom([]byte("\r\n :;,0a\x00\xff")).Draw(t, "byte")
		}
		lenient := rapid.Bool().Draw(t, "lenient")
		text := string(input)
		want := transcript(c.kind, lenient, text)
		for i := range len(text) {
			if got := transcript(c.kind, lenient, text[:i], text[i:]); got != want {
				t.Fatalf("split at %d: got %q, want %q", i, got, want)
			}
		}
	})
}

func FuzzParser(f *testing.F) {
	for _, c := range cases {
		f.Add(c.input, c.kind == Response, c.lenient)
	}
	f.Fuzz(func(t *testing.T, input string, response, lenient bool) {
		kind := Request
		if response {
			kind = Response
		}
		bytes := make([]string, len(input))
		for i := range bytes {
			bytes[i] = input[i : i+1]
		}
		if whole, split := transcript(kind, lenient, input), transcript(kind, lenient, bytes...); whole != split {
			t.Fatalf("whole %q, byte by byte %q", whole, split)
		}
	})
}

func BenchmarkRequest(b *testing.B) {
	request := []byte(get + "Host: 127.0.0.1:8080\r\nUser-Agent: curl/8.5.0\r\nAccept: */*\r\nConnection: keep-alive\r\n\r\n")
	var p Parser
	p.Reset(Request, DefaultMaxHeadSize, false)
	b.SetBytes(int64(len(request)))
	for b.Loop() {
		for data, event := request, Begin; event != NeedMore; {
			var n int
			event, n = p.Next(data)
			data = data[n:]
		}
	}
}
