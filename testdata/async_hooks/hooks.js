// Each resource is announced, entered and left in turn, and ended; and state that init hands on reaches its callbacks.
const { createHook, executionAsyncId, triggerAsyncId, executionAsyncResource, AsyncResource } = require('async_hooks');
const fs = require('fs'), net = require('net'), { once } = require('events');
const lives = new Map(), reached = [], tag = Symbol();
createHook({
  init(id, type, trigger, resource) {
    resource[tag] = executionAsyncResource()[tag];
    lives.set(id, { type, trigger, resource, events: [] });
  },
  before(id) { lives.get(id)?.events.push('before'); },
  after(id) { lives.get(id)?.events.push('after'); },
  destroy(id) { lives.get(id)?.events.push('destroy'); },
}).enable();

const watched = [];
function check(name, start) {
  return new Promise((resolve) => new AsyncResource(name).runInAsyncScope(() => {
    const outer = executionAsyncId();
    executionAsyncResource()[tag] = name;
    start(() => {
      const life = lives.get(executionAsyncId());
      if (life.type !== 'PROMISE') watched.push([name, life, triggerAsyncId() === outer]);
      resolve(reached.push(executionAsyncResource()[tag]));
    });
  }));
}

(async () => {
  await check('timeout', (done) => setTimeout(done, 1));
  await check('interval', (done) => { let turns = 0; setInterval(function () { if (++turns === 2) clearInterval(this), done(); }, 1); });
  await check('immediate', setImmediate);
  await check('tick', process.nextTick);
  await check('microtask', queueMicrotask);
  await check('stat', (done) => fs.stat(__filename, done));
  await check('then', (done) => Promise.resolve().then(done));
  await check('await', async (done) => { await 1; await fs.promises.stat(__filename); done(); });
  await check('generator', async (done) => { for await (const _ of (async function* () { await 1; yield; })()) done(); });
  await check('thenable', async (done) => { await { then(resolve) { done(); resolve(); } }; });
  await check('own', (done) => { const own = new AsyncResource('OWN'); own.runInAsyncScope(done); own.emitDestroy(); });

  const server = net.createServer((socket) => socket.end()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const open = () => [...lives.values()].filter((life) => /^TCP/.test(life.type) && !life.events.includes('destroy'));
  console.log(open().map((life) => [life.type, life.resource.hasRef(), !server.unref() || life.resource.hasRef()]));
  await check('connect', (done) => net.connect(server.ref().address().port, '127.0.0.1', done).resume());
  server.close();
  while (open().length > 0) await new Promise(setImmediate);

  console.log(reached.join(' '));
  for (const [name, { type, events }, triggered] of watched) console.log(name, type, events.join(), name === 'connect' || triggered);
  try { createHook({ before: 1 }); } catch (err) { console.log(err.code, err.message); }
})();

// Output:
// [ [ 'TCPSERVERWRAP', true, false ] ]
// timeout interval immediate tick microtask stat then await generator thenable own connect
// timeout Timeout before,after,destroy true
// interval Timeout before,after,before,after,destroy true
// immediate Immediate before,after,destroy true
// tick TickObject before,after,destroy true
// microtask Microtask before,after,destroy true
// stat FSREQCALLBACK before,after,destroy true
// own OWN before,after,destroy true
// connect TCPCONNECTWRAP before,after,destroy true
// ERR_ASYNC_CALLBACK hook.before must be a function
