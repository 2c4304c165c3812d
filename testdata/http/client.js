// Requests through an agent: reuse, queueing, upgrades, and servers that fail.
const http = require('http');
const { once } = require('events');
const { AsyncLocalStorage } = require('async_hooks');

const server = http.createServer((req, res) => {
  if (req.url === '/hang') return;
  if (req.url === '/drop') return req.socket.destroy();
  if (req.url === '/junk') return req.socket.end('nonsense');
  if (req.url === '/cut') return res.write('part', () => res.destroy());
  res.setHeader('Seen', req.rawHeaders.join().replace(/:\d+/, ''));
  req.pipe(res);
}).on('upgrade', (_req, socket, head) => socket.end(`HTTP/1.1 101 OK\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\nraw ${head}`));

(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 }), storage = new AsyncLocalStorage();
  const send = (path, options) => http.request(`http://u:p%40@127.0.0.1:${server.address().port}${path}`, { agent, ...options });
  const post = (body) => new Promise((resolve) => storage.run(body.length, () => {
    const req = send('/', { method: 'post' }).end(body).on('response', async (res) => {
      const store = storage.getStore();
      resolve([res.headers.seen, Buffer.concat(await res.toArray()).length, req.reusedSocket, store]);
    });
  }));
  console.log(await Promise.all([post('abc'), post(Buffer.alloc(1 << 20))]));
  console.log((await post('again')).slice(1), agent.totalSocketCount);

  for (const path of ['/drop', '/junk']) console.log((await once(send(path).end(), 'error'))[0].message);
  const [cut] = await once(send('/cut').end(), 'response');
  console.log((await once(cut.resume(), 'error'))[0].message, cut.complete, cut.aborted);
  const slow = send('/hang', { timeout: 5 }).end();
  await once(slow, 'timeout');
  console.log((await once(slow.destroy(), 'error'))[0].code);
  console.log((await once(send('/', { signal: AbortSignal.abort() }), 'error'))[0].name);
  const [res, socket, head] = await once(send('/', { headers: { Connection: 'upgrade', Upgrade: 'x' } }).end(), 'upgrade');
  console.log(res.statusCode, `${head}${await socket.toArray()}`);
  for (const options of [{ path: '/a b' }, { method: 'G T' }, { protocol: 'https:' }, { agent: {} }]) {
    try { send('/', options); } catch (err) { console.log(err.code); }
  }
  server.close();
})();

// Output:
// [
//   [
//     'Host,127.0.0.1,Authorization,Basic dTpwQA==,Connection,keep-alive,Content-Length,3',
//     3,
//     false,
//     3
//   ],
//   [
//     'Host,127.0.0.1,Authorization,Basic dTpwQA==,Connection,keep-alive,Content-Length,1048576',
//     1048576,
//     false,
//     1048576
//   ]
// ]
// [ 5, true, 5 ] 1
// socket hang up
// Parse Error: Expected HTTP/, RTSP/ or ICE/
// aborted false true
// ECONNRESET
// AbortError
// 101 raw
// ERR_UNESCAPED_CHARACTERS
// ERR_INVALID_HTTP_TOKEN
// ERR_INVALID_PROTOCOL
// ERR_INVALID_ARG_TYPE
