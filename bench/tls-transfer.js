// 100 verified TLS handshakes, each followed by a megabyte.
const tls = require('tls');
const { ca, server: identity } = require('../testdata/tls/fixtures/keys');
const body = Buffer.alloc(1 << 20, 1);
let bytes = 0;
const server = tls.createServer(identity, (socket) => socket.end(body)).listen(0, '127.0.0.1', async () => {
  for (let i = 0; i < 100; i++) for await (const data of tls.connect({ port: server.address().port, host: '127.0.0.1', ca })) bytes += data.length;
  console.log(bytes);
  server.close();
});
