const { Readable, Writable, Duplex, PassThrough, promises: { pipeline, finished } } = require('stream');
const { text } = require('stream/consumers');

const why = (err) => err.code ?? err.message;

(async () => {
  console.log(await text(Readable.toWeb(Readable.from(['to ', 'web'], { objectMode: false }))));
  console.log(await text(Readable.fromWeb(new Blob(['from web']).stream())));

  const sink = new PassThrough();
  await ReadableStream.from(['a', 'b']).pipeTo(Writable.toWeb(new Writable({ write: (chunk, _, done) => sink.write(chunk, done), final: (done) => sink.end(done) })));
  console.log(await text(sink));

  const shout = new TransformStream({ transform: (chunk, c) => c.enqueue(`${chunk}`.toUpperCase()) });
  console.log(await pipeline(['x', 'y'], Duplex.fromWeb(shout), text));

  const broken = Readable.fromWeb(new ReadableStream({ pull(c) { c.error(new Error('broken')); } }));
  console.log(await finished(broken.resume()).catch(why));

  const source = new Readable({ read() {} });
  await Readable.toWeb(source).cancel();
  console.log(source.destroyed);
})();

// Output:
// to web
// from web
// ab
// XY
// broken
// true
