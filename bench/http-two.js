// 5,000 requests on one HTTP/2 session, 20 at a time.
const http2 = require('http2');
let left = 5000, bytes = 0;
const server = http2.createServer((req, res) => res.end(req.url)).listen(0, '127.0.0.1', async () => {
  const client = http2.connect(`http://127.0.0.1:${server.address().port}`);
  const one = () => new Promise((done) => client.request({ ':path': '/hello' }).on('data', (data) => { bytes += data.length; }).on('end', done));
  await Promise.all(Array.from({ length: 20 }, async () => { while (left-- > 0) await one(); }));
  console.log(bytes);
  client.close();
  server.close();
});
