// Objects sent to a worker and back.
const { Worker, isMainThread, parentPort } = require('worker_threads');
if (isMainThread) {
  const worker = new Worker(__filename);
  let left = 30000;
  worker.on('message', (job) => {
    if (--left > 0) worker.postMessage({ ...job, round: job.round + 1 });
    else if (left === 0) worker.terminate().then(() => console.log(job.items.length));
  });
  for (let i = 0; i < 20; i++) worker.postMessage({ round: 0, when: new Date(0), items: ['one', 'twö', 3] });
} else {
  parentPort.on('message', (job) => parentPort.postMessage(job));
}
