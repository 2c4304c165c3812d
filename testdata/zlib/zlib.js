const zlib = require('zlib');
const { promisify } = require('util');
const { Readable, promises: { pipeline } } = require('stream');
const { buffer, text } = require('stream/consumers');

const plain = Buffer.from(Array.from({ length: 5000 }, (_, i) => `row ${i * 7919 % 1009}\n`).join(''));
const thrown = (f) => { try { return `${f()}`; } catch (err) { return `${err.code}: ${err.message}`; } };
const pieces = (data) => Readable.from(Array.from({ length: Math.ceil(data.length / 999) }, (_, i) => data.subarray(i * 999, i * 999 + 999)));

(async () => {
  for (const [pack, unpack] of [['Gzip', 'Unzip'], ['Deflate', 'Inflate'], ['DeflateRaw', 'InflateRaw'], ['BrotliCompress', 'BrotliDecompress'], ['ZstdCompress', 'ZstdDecompress']]) {
    const name = (kind) => kind[0].toLowerCase() + kind.slice(1);
    const packed = zlib[`${name(pack)}Sync`](plain);
    const streamed = await pipeline(pieces(plain), zlib[`create${pack}`](), zlib[`create${unpack}`](), buffer);
    console.log(pack, packed.length < plain.length / 4, plain.equals(await promisify(zlib[name(unpack)])(packed)), plain.equals(streamed));
  }

  const hello = Buffer.from('H4sICAAAAAAAA2EAy0jNyckHAIamEDYFAAAA', 'base64'); // from gzip, with a file name
  console.log(thrown(() => zlib.gunzipSync(Buffer.concat([hello, hello, Buffer.alloc(3)]))));
  console.log(thrown(() => zlib.gunzipSync(hello.subarray(0, -1))));
  console.log(thrown(() => zlib.gunzipSync(Buffer.concat([hello, Buffer.from('junk')]))));
  console.log(thrown(() => zlib.gunzipSync(hello, { maxOutputLength: 4 })));
  console.log(thrown(() => zlib.gzipSync('', { level: 10 })));

  const dictionary = Buffer.from('a shared phrase');
  const short = zlib.deflateSync('a shared phrase', { dictionary });
  console.log(thrown(() => zlib.inflateSync(short)), '/', thrown(() => zlib.inflateSync(short, { dictionary })));

  const deflate = zlib.createDeflateRaw(), inflate = deflate.pipe(zlib.createInflateRaw());
  deflate.write('flushed');
  deflate.flush();
  console.log(`${await new Promise((resolve) => inflate.once('data', resolve))}`, zlib.crc32('hello'), zlib.crc32('lo', zlib.crc32('hel')));

  const bomb = zlib.createGunzip().end(zlib.gzipSync(Buffer.alloc(16 << 20)));
  await new Promise((resolve) => bomb.once('readable', resolve));
  await promisify(zlib.gzip)(plain);
  console.log('an unread stream holds little:', bomb.readableLength <= 1 << 17);

  const round = new Blob(['through the web']).stream().pipeThrough(new CompressionStream('gzip')).pipeThrough(new DecompressionStream('gzip'));
  console.log(await text(round));
})();

// Output:
// Gzip true true true
// Deflate true true true
// DeflateRaw true true true
// BrotliCompress true true true
// ZstdCompress true true true
// hellohello
// Z_BUF_ERROR: unexpected end of file
// Z_DATA_ERROR: incorrect header check
// ERR_BUFFER_TOO_LARGE: Cannot create a Buffer larger than 4 bytes
// ERR_OUT_OF_RANGE: The value of "options.level" is out of range. It must be >= -1 and <= 9. Received 10
// Z_NEED_DICT: Missing dictionary / a shared phrase
// flushed 907060870 907060870
// an unread stream holds little: true
// through the web
