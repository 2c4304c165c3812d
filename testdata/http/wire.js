// What a server puts on the wire, for good and bad requests.
const http = require('http');
const net = require('net');
const { once } = require('events');

const routes = {
  '/plain': (res) => res.setHeader('X-Case', ['a', 'b']).end('héllo'),
  '/chunks': (res) => { res.writeHead(201, 'Made', { Trailer: 'Sum' }).write('ab'); res.addTrailers({ Sum: 3 }); res.end(Buffer.from('c')); },
  '/corked': (res) => { res.write('a'); res.cork(); res.write('b'); res.write('c'); res.uncork(); res.end(); },
  '/late': (res) => setImmediate(() => res.end('first')),
  '/empty': (res) => res.writeHead(204).end('dropped'),
  '/hints': (res) => { res.writeEarlyHints({ link: '</a.css>; rel=preload' }); res.end(); },
  '/echo': async (res, req) => res.end(JSON.stringify([req.headers, `${await req.toArray()}`, req.trailers])),
};
const server = http.createServer({ maxHeaderSize: 1000 }, (req, res) => { res.sendDate = false; routes[req.url](res, req); });
const request = (line, rest = '\r\n') => `${line} HTTP/1.1\r\nHost: a\r\n${rest}`;
const last = (line, rest = '\r\n') => request(line, `Connection: close\r\n${rest}`);

(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  for (const text of [
    request('GET /late') + request('HEAD /plain') + last('GET /plain'),
    request('GET /chunks') + request('GET /corked') + request('GET /empty') + last('GET /hints'),
    'GET /corked HTTP/1.0\r\n\r\n',
    last('POST /echo', 'Cookie: a\r\nCookie: b\r\nAge: 1\r\nAge: 2\r\nExpect: 100-continue\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nhi\r\n0\r\nT: 1\r\n\r\n'),
    request('POST /echo', 'Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n'),
    request('GET /plain', `Big: ${'x'.repeat(1000)}\r\n\r\n`),
    'GET /plain HTTP/1.1\r\n\r\n',
  ]) {
    const socket = net.connect(server.address().port, '127.0.0.1');
    socket.write(text);
    console.log((await socket.toArray()).join('').replace(/Date: .*\r\n/, '').replaceAll('\r\n', '|'));
  }
  server.close();
  const res = new http.ServerResponse({ method: 'GET' });
  for (const bad of [() => res.setHeader('a', 'b\r\nc: d'), () => res.setHeader('a b', 'c'), () => res.writeHead(200, 'a\nb'), () => res.writeHead(42)]) {
    try { bad(); } catch (err) { console.log(err.code, err.message); }
  }
})();

// Output:
// HTTP/1.1 200 OK|Connection: keep-alive|Keep-Alive: timeout=5|Content-Length: 5||firstHTTP/1.1 200 OK|X-Case: a|X-Case: b|Connection: keep-alive|Keep-Alive: timeout=5||HTTP/1.1 200 OK|X-Case: a|X-Case: b|Connection: close|Content-Length: 6||héllo
// HTTP/1.1 201 Made|Trailer: Sum|Connection: keep-alive|Keep-Alive: timeout=5|Transfer-Encoding: chunked||2|ab|1|c|0|Sum: 3||HTTP/1.1 200 OK|Connection: keep-alive|Keep-Alive: timeout=5|Transfer-Encoding: chunked||1|a|2|bc|0||HTTP/1.1 204 No Content|Connection: keep-alive|Keep-Alive: timeout=5||HTTP/1.1 103 Early Hints|Link: </a.css>; rel=preload||HTTP/1.1 200 OK|Connection: close|Content-Length: 0||
// HTTP/1.1 200 OK|Connection: close||abc
// HTTP/1.1 100 Continue||HTTP/1.1 200 OK|Connection: close|Content-Length: 130||[{"host":"a","connection":"close","cookie":"a; b","age":"1","expect":"100-continue","transfer-encoding":"chunked"},"hi",{"t":"1"}]
// HTTP/1.1 400 Bad Request|Connection: close||
// HTTP/1.1 431 Request Header Fields Too Large|Connection: close||
// HTTP/1.1 400 Bad Request|Connection: close|Transfer-Encoding: chunked||0||
// ERR_INVALID_CHAR Invalid character in header content ["a"]
// ERR_INVALID_HTTP_TOKEN Header name must be a valid HTTP token ["a b"]
// ERR_INVALID_CHAR Invalid character in statusMessage
// ERR_HTTP_INVALID_STATUS_CODE Invalid status code: 42
