// Splits 100 MB of chunks, half of them not ASCII, into 1.6 million lines.
const { createInterface } = require('readline');
const { Readable } = require('stream');

const chunks = ['GET /index.html 200', 'GET /índice.html 200'].map((line) => Buffer.from((line.padEnd(63, '.') + '\n').repeat(1000)));
let size = 0;
createInterface({ input: Readable.from(Array.from({ length: 1600 }, (_, i) => chunks[i % 2])) })
  .on('line', (line) => { size += line.length; })
  .on('close', () => console.log(size));
