// 1,500 calls of fetch for a small JSON body, 10 at a time.
let left = 1500, sum = 0;
const server = require('http').createServer((req, res) => res.end(`{"n":${req.url.length}}`)).listen(0, '127.0.0.1', async () => {
  const url = `http://127.0.0.1:${server.address().port}/items`;
  await Promise.all(Array.from({ length: 10 }, async () => { while (left-- > 0) { const { n } = await (await fetch(url)).json(); sum += n; } }));
  console.log(sum);
  server.close();
});
