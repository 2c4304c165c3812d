const { Worker, SHARE_ENV, setEnvironmentData } = require('worker_threads');
const { once } = require('events');
const { text } = require('stream/consumers');
const start = (code, options) => new Worker(`const threads = require('worker_threads'), { parentPort } = threads; ${code}`, { eval: true, ...options });
const outcome = (worker) => new Promise((resolve) => {
  const seen = [];
  worker.on('message', (data) => seen.push(data)).on('error', (e) => seen.push([e.name, e.message, e.code]));
  worker.on('exit', (code) => resolve([...seen, code, worker.threadId]));
});

(async () => {
  setEnvironmentData('key', [1]);
  console.log(await outcome(start(`parentPort.postMessage([threads.workerData, threads.getEnvironmentData('key'), process.argv.slice(2), process.env.A, threads.isMainThread])`,
    { workerData: new Set([1]), argv: [5], env: { A: 'b' } })));
  console.log(await outcome(start(`process.on('exit', () => parentPort.postMessage('leaving')); process.exit(3); parentPort.postMessage('never')`)));
  console.log(await outcome(start(`class Odd extends TypeError { name = 'Odd'; code = 'E'; method = () => {} }; setTimeout(() => { throw new Odd('late') })`)));
  await outcome(start(`process.env.FROM_WORKER = 'shared'`, { env: SHARE_ENV }));
  await outcome(start(`process.env.FROM_WORKER = 'own'`));
  console.log(process.env.FROM_WORKER);

  const busy = start(`parentPort.postMessage(0); try { for (;;); } finally { parentPort.postMessage('finally') }`);
  await once(busy, 'message');
  console.log((await Promise.all([outcome(busy), busy.terminate()])).flat());

  const echo = start(`process.stdin.on('data', (chunk) => console.log(String(chunk).toUpperCase()))`, { stdin: true, stdout: true });
  echo.stdin.end('typed');
  console.log(await text(echo.stdout));

  const cells = new Int32Array(new SharedArrayBuffer(8));
  const waiter = start(`Atomics.store(threads.workerData, 1, 42); Atomics.store(threads.workerData, 0, 1); Atomics.notify(threads.workerData, 0)`, { workerData: cells });
  Atomics.wait(cells, 0, 0);
  console.log(cells[1], await outcome(waiter));
  start('setInterval(() => {}, 1000)').unref();
})();

// Output:
// [ [ Set(1) { 1 }, [ 1 ], [ '5' ], 'b', false ], 0, -1 ]
// [ 'leaving', 3, -1 ]
// [ [ 'Odd', 'late', 'E' ], 1, -1 ]
// shared
// [ 1, -1, 1 ]
// TYPED
//
// 42 [ 0, -1 ]
