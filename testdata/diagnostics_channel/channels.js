const dc = require('diagnostics_channel');
const { AsyncLocalStorage } = require('async_hooks');
process.on('uncaughtException', (e) => console.log('uncaught', e.message));

const channel = dc.channel('news'), storage = new AsyncLocalStorage();
const faulty = () => { throw new Error('subscriber'); };
console.log(channel === dc.channel('news'), channel.hasSubscribers);
dc.subscribe('news', faulty);
channel.subscribe((message, name) => console.log(name, message, storage.getStore()));
channel.publish(1);
console.log(dc.unsubscribe('news', faulty), dc.unsubscribe('news', faulty), dc.hasSubscribers('news'));
channel.bindStore(storage, (message) => message * 2);
console.log(channel.runStores(21, () => storage.getStore()));

const tracing = dc.tracingChannel('work');
tracing.subscribe(Object.fromEntries(['start', 'end', 'asyncStart', 'asyncEnd', 'error'].map((event) => [event, (context) => console.log(event, context)])));
tracing.traceSync((a, b) => a + b, {}, null, 1, 2);
tracing.tracePromise(async () => { throw 'no'; }).catch(() => tracing.traceCallback(setImmediate, 0, {}, null, () => console.log('callback'), null, 'result'));

// Output:
// true false
// news 1 undefined
// true false true
// news 21 42
// 42
// start {}
// end { result: 3 }
// start {}
// end {}
// uncaught subscriber
// error { error: 'no' }
// asyncStart { error: 'no' }
// asyncEnd { error: 'no' }
// start {}
// end {}
// asyncStart { result: 'result' }
// callback
// asyncEnd { result: 'result' }
