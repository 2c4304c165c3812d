// A log of 2 MB compressed and decompressed with Brotli at quality 5, many times.
const zlib = require('zlib');

const lines = Array.from({ length: 1000 }, (_, i) => `${i * 7919 % 10007} GET /item/${i * i % 977} 200\n`);
const log = Buffer.from(Array.from({ length: 100 }, (_, i) => lines.join(`${i} `)).join(''));
const options = { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 5 } };
let bytes = 0;
for (let i = 0; i < 6; i++) bytes += zlib.brotliDecompressSync(zlib.brotliCompressSync(log, options)).length;
console.log(bytes);
