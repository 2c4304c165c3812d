// Two threads count in shared memory, and wake each other.
const { Worker, isMainThread, workerData } = require('worker_threads');
const cells = workerData ?? new Int32Array(new SharedArrayBuffer(12));
const count = () => { for (let i = 0; i < 5000; i++) Atomics.add(cells, 0, 1); };
const signal = (at) => { Atomics.store(cells, at, 1); Atomics.notify(cells, at); };
if (isMainThread) {
  console.log(Atomics.wait(cells, 1, 5), Atomics.wait(cells, 1, 0, 1), Atomics.waitAsync(cells, 1, 0, 0), Atomics.notify(cells, 1));
  const big = new BigUint64Array(1);
  console.log(Atomics.sub(big, 0, 1n), Atomics.compareExchange(big, 0, -1n, 5n), Atomics.exchange(new Int8Array([200]), 0, 1), Atomics.store(cells, 0, -0.5));
  const worker = new Worker(__filename, { workerData: cells });
  Atomics.waitAsync(cells, 2, 0).value.then(async (outcome) => console.log(outcome, cells[0], await worker.terminate()));
  count();
  signal(1);
} else {
  count();
  Atomics.wait(cells, 1, 0);
  signal(2);
  Atomics.wait(cells, 1, 1);
}

// Output:
// not-equal timed-out { async: false, value: 'timed-out' } 0
// 0n 18446744073709551615n -56 0
// ok 10000 1
