// A worker's output waits for its parent, and none is lost when the worker exits meanwhile.
const { Worker } = require('worker_threads');
const { once } = require('events');
const { buffer } = require('stream/consumers');
(async () => {
  for (const ending of ['process.stdout.once("drain", () => process.stdout.write("!"))', 'process.exit()']) {
    const worker = new Worker(`for (let i = 0; i < 50; i++) process.stdout.write(Buffer.alloc(1e5));
      require('worker_threads').parentPort.postMessage(process.stdout.writableNeedDrain);
      ${ending}`, { eval: true, stdout: true });
    console.log(await once(worker, 'message'), (await buffer(worker.stdout)).length);
  }
})();

// Output:
// [ true ] 5000001
// [ true ] 5000000
