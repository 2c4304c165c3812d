// Twenty workers, one after another.
const { Worker, isMainThread } = require('worker_threads');
if (isMainThread) (function start(left) { return left ? new Worker(__filename).on('exit', () => start(left - 1)) : console.log('done'); })(20);
