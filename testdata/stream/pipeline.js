const { Readable, Writable, PassThrough, Duplex, compose, duplexPair, promises: { pipeline, finished } } = require('stream');

const collect = async (source) => { let text = ''; for await (const chunk of source) text += chunk; return text; };
async function* shout(source) { for await (const chunk of source) yield `${chunk}`.toUpperCase(); }
const code = (err) => err.code ?? err.message;

(async () => {
  console.log(await pipeline(['a', 'b'], new PassThrough(), shout, collect));

  const source = new Readable({ read() { this.push('x'); } });
  const sink = new Writable({ write(chunk, encoding, done) { done(new Error('full')); } });
  console.log(await pipeline(source, sink).catch(code), source.destroyed, sink.destroyed);

  const endless = new Readable({ read() {} });
  const controller = new AbortController();
  setImmediate(() => controller.abort());
  console.log(await pipeline(endless, new PassThrough(), { signal: controller.signal }).catch(code), endless.destroyed);

  const open = new PassThrough();
  await pipeline(Readable.from('one'), open, { end: false });
  console.log(open.writableEnded, `${open.read()}`);

  let cleaned = false;
  const counting = Readable.from((function* () { try { for (let i = 0; ; i++) yield i; } finally { cleaned = true; } })());
  for await (const n of counting) if (n === 2) break;
  console.log(await finished(counting).catch(code), cleaned);

  const kept = Readable.from([1, 2, 3]);
  for await (const n of kept.iterator({ destroyOnReturn: false })) if (n === 1) break;
  console.log(kept.destroyed, await collect(kept));

  console.log(await collect(compose(shout, new PassThrough()).end('composed')));
  console.log(await collect(Duplex.from(Promise.resolve('promised'))));
  console.log(await collect(Duplex.from(async function* () { yield 'a'; throw new Error('broken'); })).catch(code));

  const [near, far] = duplexPair();
  near.end('paired');
  console.log(await collect(far));
})();

// Output:
// AB
// full true true
// ABORT_ERR true
// false one
// ABORT_ERR true
// false 23
// COMPOSED
// promised
// broken
// paired
