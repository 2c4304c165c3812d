const { Readable } = require('stream');
const { text, json } = require('stream/consumers');

const numbers = () => Readable.from([1, 2, 3, 4, 5]);
const turn = (value) => new Promise((resolve) => setImmediate(resolve, value));
const code = (err) => err.code ?? err.message;

(async () => {
  console.log(await numbers().filter((n) => n % 2).map(async (n) => n * 10).toArray());
  console.log(await numbers().drop(1).take(2).flatMap((n) => [n, -n]).toArray());
  console.log(await numbers().reduce((a, b) => a + b), await Readable.from([]).reduce((a) => a).catch(code));
  console.log(await numbers().some((n) => n > 4), await numbers().every((n) => n < 4), await numbers().find((n) => n > 2));

  let running = 0, most = 0;
  await numbers().forEach(async () => { most = Math.max(most, ++running); await turn(); running--; }, { concurrency: 3 });
  console.log('at once:', most);

  console.log(await numbers().map((n) => { if (n === 2) throw new Error('two'); return n; }).toArray().catch(code));
  console.log(await numbers().toArray({ signal: AbortSignal.abort() }).catch(code));
  console.log(await text(Readable.from([Buffer.from([0xef, 0xbb, 0xbf, 0xe2]), Buffer.from([0x82, 0xac]), '!'])));
  console.log(await json(Readable.from(['{"a"', ':1}'])));
})();

// Output:
// [ 10, 30, 50 ]
// [ 2, -2, 3, -3 ]
// 15 ERR_MISSING_ARGS
// true false 3
// at once: 3
// two
// ABORT_ERR
// €!
// { a: 1 }
