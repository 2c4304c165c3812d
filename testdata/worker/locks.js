// Locks, within a thread and between threads.
const { Worker, locks } = require('worker_threads');
const { once } = require('events');
const never = () => new Promise(() => {});
const modes = async () => Object.values(await locks.query()).map((claims) => claims.map((c) => c.mode).join());
(async () => {
  const gate = Promise.withResolvers(), order = [];
  const all = ['shared', 'shared', 'exclusive', 'shared'].map((mode, i) => locks.request('a', { mode }, (lock) => {
    order.push(i);
    return gate.promise.then(() => lock.mode);
  }));
  const controller = new AbortController();
  const aborted = locks.request('a', { signal: controller.signal }, () => order.push('never')).catch((reason) => reason);
  console.log(await locks.request('a', { ifAvailable: true }, (lock) => lock), await modes());
  controller.abort('why');
  gate.resolve();
  console.log(await Promise.all(all), order, await aborted, navigator.locks === locks);

  const robbed = locks.request('b', never).catch((err) => err.name);
  console.log(await locks.request('b', { steal: true }, (lock) => lock.name), await robbed);
  await locks.request('b', () => { throw new Error('mine'); }).catch((err) => console.log(err.message));
  await locks.request('-b', never).catch((err) => console.log(err.name));

  const worker = new Worker(`const { locks, parentPort } = require('worker_threads');
    locks.request('c', () => new Promise(() => { parentPort.once('message', () => process.exit()); parentPort.postMessage(0); }));`, { eval: true });
  await once(worker, 'message');
  const waiting = locks.request('c', () => 'freed by the exit');
  console.log(await modes());
  worker.postMessage(0);
  console.log(await waiting);
})();

// Output:
// null [ 'shared,shared', 'exclusive,shared,exclusive' ]
// [ 'shared', 'shared', 'exclusive', 'shared' ] [ 0, 1, 2, 3 ] why true
// b AbortError
// mine
// NotSupportedError
// [ 'exclusive', 'exclusive' ]
// freed by the exit
