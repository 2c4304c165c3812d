// What a worker opens is closed when it ends, unless trackUnmanagedFds is off.
const { Worker, isMainThread, parentPort } = require('worker_threads');
const { once } = require('events');
const fs = require('fs');

const isOpen = (fd) => { try { return fs.fstatSync(fd).ino === fs.statSync(__filename).ino; } catch { return false; } };

if (!isMainThread) parentPort.postMessage(fs.openSync(__filename));
else (async () => {
  for (const trackUnmanagedFds of [undefined, false]) {
    const worker = new Worker(__filename, { trackUnmanagedFds });
    const [[fd]] = await Promise.all([once(worker, 'message'), once(worker, 'exit')]);
    console.log(trackUnmanagedFds, isOpen(fd));
  }
})();

// Output:
// undefined false
// false true
