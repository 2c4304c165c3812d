// A 16 MB file read and written through streams, 24 times.
const fs = require('fs');
const { pipeline } = require('stream/promises');

const folder = fs.mkdtempSync(`${require('os').tmpdir()}/bench-`);
fs.writeFileSync(`${folder}/large`, Buffer.alloc(16 << 20, 'x'));
(async () => {
  let bytes = 0;
  for (let i = 0; i < 24; i++) {
    const sink = fs.createWriteStream('/dev/null');
    await pipeline(fs.createReadStream(`${folder}/large`), sink);
    bytes += sink.bytesWritten;
  }
  fs.rmSync(folder, { recursive: true });
  console.log(bytes);
})();
