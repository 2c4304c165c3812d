import timers from 'node:timers/promises';

process.on('warning', (warning) => console.log(warning.name));
await new Promise((resolve) => {
  let fired = 0;
  const timeout = setTimeout(function (word) {
    console.log(word, this === timeout, process.getActiveResourcesInfo().includes('Timeout'));
    if (++fired < 2) timeout.refresh(); else resolve();
  }, -1, 'fired');
  clearTimeout(+setTimeout(() => console.log('cleared by number'), 1));
  setImmediate(() => console.log('disposed'))[Symbol.dispose]();
  console.log(timeout.hasRef(), setTimeout(() => console.log('unreferenced'), 1e6).unref().hasRef());
});

const order = [];
setImmediate(() => { order.push('immediate 1'); process.nextTick(() => order.push('tick')); queueMicrotask(() => order.push('job')); });
await timers.setImmediate().then(() => order.push('immediate 2'));
console.log(order, await timers.setTimeout(1, 'value'));
let count = 0;
for await (const word of timers.setInterval(1, 'again')) if (++count === 2) { console.log(word); break; }
const controller = new AbortController(), waiting = timers.scheduler.wait(1e6, { signal: controller.signal });
controller.abort();
console.log(await waiting.catch((e) => e.code));
try { setTimeout('code'); } catch (e) { console.log(e.code); }

// Output:
// true false
// TimeoutNegativeWarning
// fired true true
// fired true true
// [ 'immediate 1', 'tick', 'job', 'immediate 2' ] value
// again
// ABORT_ERR
// ERR_INVALID_ARG_TYPE
