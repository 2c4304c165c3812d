// 4,000 POST requests with headers, from http.request to a server in the same process.
const http = require('http');
let left = 4000, bytes = 0;
const server = http.createServer((req, res) => req.pipe(res.setHeader('X-Type', req.headers['content-type']))).listen(0, '127.0.0.1', async () => {
  const options = { host: '127.0.0.1', port: server.address().port, method: 'POST', headers: { 'Content-Type': 'text/plain' } };
  const one = () => new Promise((done) => http.request(options, (res) => res.on('data', (data) => { bytes += data.length; }).on('end', done)).end('x'.repeat(500)));
  await Promise.all(Array.from({ length: 10 }, async () => { while (left-- > 0) await one(); }));
  console.log(bytes);
  server.close();
});
