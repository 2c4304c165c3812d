// One callback from each queue of the event loop, in the order that they run.
const fs = require('node:fs');

fs.readFile(__filename, () => {
  console.log('poll: the file has been read');
  setTimeout(() => console.log('timers: a timeout'), 0);
  setImmediate(() => console.log('check: an immediate'));
  Promise.resolve().then(() => console.log('  a promise job'));
  process.nextTick(() => console.log('  a tick'));
});
console.log('the main script ends');

// Output:
// the main script ends
// poll: the file has been read
//   a tick
//   a promise job
// check: an immediate
// timers: a timeout
