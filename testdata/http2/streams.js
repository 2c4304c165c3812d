// The core API: bodies larger than the window, trailers, pushes, files, resets and an orderly end.
const http2 = require('http2');
const { once } = require('events');

const routes = {
  '/echo': (stream) => {
    stream.respond({ 'set-cookie': ['a', 'b'] }, { waitForTrailers: true, sendDate: false });
    stream.on('wantTrailers', () => stream.sendTrailers({ done: 'yes' })).pipe(stream);
  },
  '/push': (stream) => stream.pushStream({ ':path': '/extra' }, (_, pushed) => { pushed.end('pushed'); stream.end('main'); }),
  '/file': (stream) => stream.respondWithFile(__filename, {}, { offset: 3, length: 12 }),
  '/refuse': (stream) => stream.on('error', () => {}).close(http2.constants.NGHTTP2_REFUSED_STREAM),
};
const server = http2.createServer({ settings: { maxConcurrentStreams: 2 } }).on('stream', (stream, headers) => routes[headers[':path']](stream));
const text = async (stream) => Buffer.concat(await stream.toArray()).toString();

(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const client = http2.connect(`http://127.0.0.1:${server.address().port}`);
  console.log(client.connecting, (await once(client, 'remoteSettings'))[0].maxConcurrentStreams);
  const echo = client.request({ ':path': '/echo', ':method': 'POST' }).end('x'.repeat(1 << 20));
  const [[head], [tail], body] = await Promise.all([once(echo, 'response'), once(echo, 'trailers'), text(echo)]);
  console.log(echo.id, Object.entries(head), tail.done, body.length);
  const main = client.request({ ':path': '/push' }), [pushed, promised] = await once(client, 'stream');
  console.log(promised[':path'], await text(pushed), await text(main));
  console.log(await Promise.all([1, 2, 3, 4].map(() => text(client.request({ ':path': '/file' })))));
  const refused = client.request({ ':path': '/refuse' });
  console.log((await once(refused, 'error'))[0].message, refused.rstCode);
  console.log(await new Promise((resolve) => client.ping(Buffer.from('12345678'), (_err, _time, echoed) => resolve(`${echoed}`))));
  for (const headers of [{ connection: 'close' }, { ':nope': 'x' }, { age: [1, 2] }, { ':method': 'CONNECT' }]) {
    try { client.request(headers); } catch (err) { console.log(err.code); }
  }
  server.close();
  console.log((await once(client, 'goaway'))[0]);
})();

// Output:
// true 2
// 1 [ [ ':status', 200 ], [ 'set-cookie', [ 'a', 'b' ] ] ] yes 1048576
// /extra pushed main
// [ 'The core API', 'The core API', 'The core API', 'The core API' ]
// Stream closed with error code NGHTTP2_REFUSED_STREAM 7
// 12345678
// ERR_HTTP2_INVALID_CONNECTION_HEADERS
// ERR_HTTP2_INVALID_PSEUDOHEADER
// ERR_HTTP2_HEADER_SINGLE_VALUE
// ERR_HTTP2_CONNECT_AUTHORITY
// 0
