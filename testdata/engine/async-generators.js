// Async generators, await using and Array.fromAsync take the standard's number of ticks.
let tick = 0;
(function count() { if (++tick < 90) Promise.resolve().then(count); })();
const log = (...words) => console.log(tick, ...words);
async function* inner() { try { yield 1; yield Promise.resolve(2); } finally { await 0; log('inner closed'); } }
async function* outer() {
  await using held = { async [Symbol.asyncDispose]() { log('disposed'); } };
  try { yield* inner(); } catch (err) { log('caught', err); }
  for await (const n of inner()) yield n * 10;
}
(async () => {
  const g = outer();
  await Promise.all([g.next(), g.throw('oops'), g.return('early'), g.next()].map((step) => step.then((result) => log(result))));
  log(await Array.fromAsync(inner(), (n) => n + 1));
  try {
    using first = { [Symbol.dispose]() { throw 'second'; } };
    throw 'first';
  } catch (err) { log(err.name, err.error, err.suppressed); }
})();

// Output:
// 4 { value: 1, done: false }
// 4 inner closed
// 5 caught oops
// 9 { value: 10, done: false }
// 11 inner closed
// 12 disposed
// 14 { value: 'early', done: true }
// 14 { value: undefined, done: true }
// 23 inner closed
// 25 [ 2, 3 ]
// 25 SuppressedError second first
