const fs = require('fs');
const { open, opendir, writeFile, readFile, glob } = require('fs/promises');
const { pipeline } = require('stream/promises');
const { once } = require('events');

const root = fs.mkdtempSync(`${process.env.TMPDIR ?? '/tmp'}/handles-`);
process.chdir(root);
process.on('exit', () => fs.rmSync(root, { recursive: true }));
const code = (err) => err.code;
const all = async (iterable) => { const values = []; for await (const value of iterable) values.push(value); return values; };

(async () => {
  const file = await open('data', 'w+');
  console.log(await file.writev([Buffer.from('ab'), Buffer.from('cdef')]).then((r) => r.bytesWritten), (await file.write('Z', 1)).bytesWritten);
  const { bytesRead, buffer } = await file.read(Buffer.alloc(4, '.'), { offset: 1, position: 1n });
  console.log(bytesRead, `${buffer}`);
  const [size] = await Promise.all([file.stat().then((s) => s.size), file.close()]);
  console.log(size, file.fd, await file.read().catch(code));

  await pipeline(fs.createReadStream('data', { start: 1, end: 4, highWaterMark: 2 }), fs.createWriteStream('copy'));
  await pipeline(['!', '?'], fs.createWriteStream('copy', { flags: 'r+', start: 1 }));
  console.log(await readFile('copy', 'utf8'), await all(fs.createReadStream('none')).catch(code));

  const lent = await open('copy');
  console.log(await all(lent.createReadStream({ encoding: 'hex' })), lent.fd);

  await writeFile('pieces', (async function* () { yield 'a'; yield Buffer.from('b'); })());
  console.log(await readFile('pieces', 'utf8'), await readFile('pieces', { signal: AbortSignal.abort() }).catch(code));

  fs.mkdirSync('many/deep', { recursive: true });
  for (let i = 0; i < 600; i++) fs.writeFileSync(`many/${i % 2 ? 'deep/' : ''}${i}.txt`, '');
  console.log((await all(await opendir('many', { recursive: true, bufferSize: 7 }))).length, (await all(glob('many/**/*.txt'))).length);
  console.log(fs.globSync('**/{1,2}.txt', { cwd: 'many', exclude: (name) => name === 'deep' }));

  const watcher = fs.watch('many');
  fs.writeFileSync('many/new', '');
  console.log(await once(watcher, 'change'));
  watcher.close();

  const poller = fs.watchFile('later', { interval: 5 }, () => {});
  await once(poller, 'change');
  fs.renameSync('pieces', 'later');
  console.log((await once(poller, 'change')).map((stats) => stats.size));
  fs.unwatchFile('later');

  const blob = await fs.openAsBlob('later');
  console.log(await blob.text(), fs.appendFileSync('later', 'c'), await blob.text().catch((err) => err.name));
})();

// Output:
// 6 1
// 3 .Zcd
// 6 -1 EBADF
// Z!?e ENOENT
// [ '5a213f65' ] -1
// ab ABORT_ERR
// 601 600
// [ '2.txt' ]
// [ 'rename', 'new' ]
// [ 2, 0 ]
// ab undefined NotReadableError
