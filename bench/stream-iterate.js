// for await over a stream of an async generator's values, with map and filter.
const { Readable } = require('stream');

async function* numbers() { for (let i = 0; i < 100000; i++) yield i; }

(async () => {
  let sum = 0;
  for await (const n of Readable.from(numbers()).map((n) => n * 3).filter((n) => n % 2)) sum += n;
  console.log(sum);
})();
