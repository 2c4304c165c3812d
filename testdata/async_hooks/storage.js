const { AsyncLocalStorage, AsyncResource } = require('async_hooks');
const { EventEmitterAsyncResource } = require('events');
const fs = require('fs');
const storage = new AsyncLocalStorage({ defaultValue: 'none' });
const see = (where) => console.log(where, storage.getStore());

async function journey() {
  await null;
  await { then: (resume) => setImmediate(resume) };
  await new Promise((resolve) => process.nextTick(() => setTimeout(() => fs.stat('.', resolve))));
  return storage.getStore();
}
const [bound, snapshot, emitter] = storage.run('saved', () => [AsyncResource.bind(see), AsyncLocalStorage.snapshot(), new EventEmitterAsyncResource({ name: 'jobs' })]);
see('outside');
storage.run('other', () => {
  bound('bound');
  snapshot(see, 'snapshot');
  emitter.on('job', see).emit('job', 'emitter');
  try { storage.run('inner', () => { throw new Error(); }); } catch { see('after a throw'); }
  storage.exit(see, 'exit');
});
Promise.all(['a', 'b'].map((store) => storage.run(store, journey))).then((stores) => {
  console.log(stores);
  storage.enterWith('entered');
  setTimeout(see, 1, 'timer');
});

// Output:
// outside none
// bound saved
// snapshot saved
// emitter saved
// after a throw other
// exit undefined
// [ 'a', 'b' ]
// timer entered
