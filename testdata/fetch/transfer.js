// Bodies of each kind in both directions, redirects, codings, and the ways that a fetch fails.
const http = require('http');
const zlib = require('zlib');
const { once } = require('events');

const server = http.createServer(async (req, res) => {
  const [, route, detail] = req.url.split('/');
  if (route === 'move') return res.writeHead(Number(detail), { location: '/echo' }).end();
  if (route === 'loop') return res.writeHead(302, { location: req.url }).end();
  if (route === 'coded') return res.setHeader('content-encoding', detail.replace('Raw', '').replace('brotliCompress', 'br')).end(zlib[`${detail}Sync`]('é'.repeat(99999)));
  if (route === 'open') return res.write('first');
  if (route === 'cut') return res.write('part', () => res.destroy());
  res.setHeader('content-type', req.headers['content-type'] ?? 'none/none').setHeader('seen', `${req.method} ${req.headers['content-length']}`);
  req.pipe(res);
});
const failure = (promise) => promise.then(console.log, (err) => console.log(err.name, err.message, err.cause?.message));

(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const at = (path, init) => fetch(`http://127.0.0.1:${server.address().port}/${path}`, init);
  for (const body of ['é', new URLSearchParams('a=b c'), new Blob(['b'], { type: 'a/b' }), Uint8Array.of(65), new Blob(['s']).stream(), (async function* () { yield Buffer.from('g'); })()]) {
    const res = await at('echo', { method: 'post', body, duplex: 'half' });
    console.log(res.headers.get('seen'), res.headers.get('content-type'), await res.text(), res.bodyUsed);
  }
  const form = new FormData();
  form.append('a"b', 'x\ny');
  form.append('file', new Blob([Buffer.alloc(2 << 20)]), 'é.bin');
  const back = await (await at('echo', { method: 'PUT', body: form })).formData();
  console.log([...back.keys()], back.getAll('a"b'), back.get('file').name, back.get('file').size);
  for (const status of [301, 303, 307]) {
    const res = await at(`move/${status}`, { method: 'POST', body: 'kept' });
    console.log(res.redirected, res.headers.get('seen'), await res.text());
  }
  for (const coding of ['gzip', 'deflate', 'deflateRaw', 'brotliCompress']) console.log((await (await at(`coded/${coding}`)).text()).length);

  await failure(at('loop'));
  await failure(at('move/302', { redirect: 'error' }));
  await failure(at('cut').then((res) => res.text()));
  await failure(at('echo', { integrity: 'sha256-AAAA' }));
  const controller = new AbortController(), reader = (await at('open', { signal: controller.signal })).body.getReader();
  console.log((await reader.read()).value.length);
  controller.abort(new RangeError('enough'));
  await failure(reader.read());
  console.log(await (await fetch('data:;base64,aGk=')).text());
  server.closeAllConnections();
  server.close();
})();

// Output:
// POST 2 text/plain;charset=UTF-8 é true
// POST 5 application/x-www-form-urlencoded;charset=UTF-8 a=b+c true
// POST 1 a/b b true
// POST 1 none/none A true
// POST undefined none/none s true
// POST undefined none/none g true
// [ 'a"b', 'file' ] [ 'x\r\ny' ] é.bin 2097152
// true GET undefined
// true GET undefined
// true POST 4 kept
// 99999
// 99999
// 99999
// 99999
// TypeError fetch failed redirect count exceeded
// TypeError fetch failed unexpected redirect
// TypeError terminated other side closed
// TypeError fetch failed integrity mismatch
// 5
// RangeError enough undefined
// hi
