// A 2 KB response gzipped and gunzipped, synchronously and on the pool.
const zlib = require('zlib');
const { promisify } = require('util');

const body = JSON.stringify(Array.from({ length: 60 }, (_, id) => ({ id, name: `user ${id * 7919 % 1009}` })));
const gzip = promisify(zlib.gzip), gunzip = promisify(zlib.gunzip);
(async () => {
  let bytes = 0;
  for (let i = 0; i < 2000; i++) bytes += zlib.gunzipSync(zlib.gzipSync(body)).length + (await gunzip(await gzip(body))).length;
  console.log(bytes);
})();
