// One request listener serves HTTP/2 and HTTP/1.1 over TLS.
const http2 = require('http2');
const https = require('https');
const { once } = require('events');
const { ca, server: identity } = require('../tls/fixtures/keys');

const server = http2.createSecureServer({ ...identity, allowHTTP1: true }, async (req, res) => {
  res.setHeader('X-Seen', `${req.httpVersion} ${req.method} ${req.url} ${req.socket.alpnProtocol}`);
  res.writeHead(201).end(`${await req.toArray()}!`);
});

(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `https://127.0.0.1:${server.address().port}`, client = http2.connect(origin, { ca });
  const stream = client.request({ ':method': 'PUT', ':path': '/a', expect: '100-continue' });
  stream.on('continue', () => stream.end('two'));
  const [headers] = await once(stream, 'response');
  console.log(headers[':status'], headers['x-seen'], `${await stream.toArray()}`, client.encrypted);
  const [res] = await once(https.request(origin, { ca, method: 'PUT' }).end('one'), 'response');
  console.log(res.statusCode, res.headers['x-seen'], `${await res.toArray()}`);
  client.close();
  server.close();
})();

// Output:
// 201 2.0 PUT /a h2 two! true
// 201 1.1 PUT / false one!
