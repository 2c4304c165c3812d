// Many short streams, each made, piped and finished.
const { Readable, PassThrough } = require('stream');
const { pipeline } = require('stream/promises');

(async () => {
  let bytes = 0;
  for (let i = 0; i < 10000; i++) await pipeline(Readable.from(['a', 'b']), new PassThrough().on('data', (chunk) => { bytes += chunk.length; }));
  console.log(bytes);
})();
