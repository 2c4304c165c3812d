// A log of 2 MB compressed and decompressed with zstd, many times.
const zlib = require('zlib');

const lines = Array.from({ length: 1000 }, (_, i) => `${i * 7919 % 10007} GET /item/${i * i % 977} 200\n`);
const log = Buffer.from(Array.from({ length: 100 }, (_, i) => lines.join(`${i} `)).join(''));

let bytes = 0;
for (let i = 0; i < 30; i++) bytes += zlib.zstdDecompressSync(zlib.zstdCompressSync(log)).length;
console.log(bytes);
