// The client against a server that answers by hand: echoes, a ping, fragments, and both kinds of end.
const http = require('http');
const { createHash } = require('crypto');
const { once } = require('events');

const frame = (first, payload) => Buffer.from([first, payload.length, ...Buffer.from(payload)]);
const server = http.createServer().on('upgrade', (req, socket) => {
  const accept = createHash('sha1').update(`${req.headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`).digest('base64');
  socket.on('error', () => {}).write(`HTTP/1.1 101 OK\r\nConnection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Protocol: b\r\nSec-WebSocket-Accept: ${req.url === '/wrong' ? '' : accept}\r\n\r\n`);
  if (req.url === '/wrong') return socket.end();
  socket.write(Buffer.concat([frame(0x01, 'he'), frame(0x89, 'p'), frame(0x80, 'llo')]));
  socket.on('data', (data) => {
    for (let size; data.length > 0; data = data.subarray(6 + size)) {
      size = data[1] & 127;
      const payload = data.subarray(6, 6 + size).map((byte, i) => byte ^ data[2 + i % 4]);
      if (data[0] !== 0x8a) socket[data[0] === 0x88 ? 'end' : 'write'](frame(data[0], payload));
    }
  });
});

(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const open = (path) => new WebSocket(`ws://127.0.0.1:${server.address().port}${path}`, ['a', 'b']);
  const ws = open('/'), next = async () => (await once(ws, 'message'))[0].data;
  try { ws.send('early'); } catch (err) { console.log(err.name); }
  console.log(await next(), ws.protocol, ws.readyState);
  ws.send(Uint8Array.of(1, 2));
  console.log(await (await next()).bytes());
  ws.binaryType = 'arraybuffer';
  ws.send(new Blob(['ab']));
  console.log((await next()).byteLength);
  ws.close(4000, 'bye');
  const [clean] = await once(ws, 'close');
  console.log(clean.code, clean.reason, clean.wasClean);
  const refused = open('/wrong');
  refused.onerror = (event) => console.log(event.type, event.error.name);
  refused.onclose = (event) => { console.log(event.code, event.wasClean); server.close(); };
})();

// Output:
// InvalidStateError
// hello b 1
// Uint8Array(2) [ 1, 2 ]
// 2
// 4000 bye true
// error TypeError
// 1006 false
