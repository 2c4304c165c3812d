const EventEmitter = require('events');
const show = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.code, e.message); } };

const emitter = new EventEmitter(), log = (name) => (...args) => console.log(name, ...args);
const first = log('first');
emitter.on('removeListener', (event) => console.log('removed', event)).on('x', first).once('x', log('once')).prependListener('x', () => emitter.off('x', first));
show(() => [emitter.listenerCount('x'), emitter.rawListeners('x')[2].listener === emitter.listeners('x')[2], emitter.eventNames()]);
show(() => [emitter.emit('x', 1, 2), emitter.emit('x'), emitter.emit('none')]);
emitter.on(EventEmitter.errorMonitor, log('monitored'));
show(() => emitter.emit('error', 'text'));
show(() => emitter.on('x', null));

function Old() { EventEmitter.call(this); }
Object.setPrototypeOf(Old.prototype, EventEmitter.prototype);
process.on('warning', ({ name, count, type }) => console.log(name, count, type));
new Old().setMaxListeners(1).on('many', first).on('many', first);

(async () => {
  const capturing = new EventEmitter({ captureRejections: true }).on('job', async () => { throw new Error('rejected'); });
  capturing.emit('job');
  console.log((await EventEmitter.once(capturing, 'error'))[0].message);
  const ticks = EventEmitter.on(capturing, 'tick', { close: ['end'] });
  capturing.emit('tick', 1), capturing.emit('tick', 2), capturing.emit('end');
  console.log(await Array.fromAsync(ticks));
  console.log(await EventEmitter.once(capturing, 'never', { signal: AbortSignal.abort('why') }).catch((e) => [e.code, e.cause]));
})();

try {
  const { prototype } = require('events');
  Object.assign(Object.create(prototype), { on: prototype.once }).once('never', () => {});
} catch (err) { console.log(err.name); }

// A source that closed while it was paused is not resumed.
setImmediate(async () => {
  const events = require('events');
  const source = Object.assign(new events(), { pause() { console.log('paused'); }, resume() { console.log('resumed'); } });
  const values = events.on(source, 'value', { highWaterMark: 2, close: ['close'] });
  for (const value of [1, 2, 3, 4]) source.emit('value', value);
  source.emit('close');
  console.log(await Array.fromAsync(values));
});

// Output:
// [ 3, true, [ 'removeListener', 'x' ] ]
// removed x
// first 1 2
// removed x
// once 1 2
// [ true, true, false ]
// monitored text
// Error ERR_UNHANDLED_ERROR Unhandled error. ('text')
// TypeError ERR_INVALID_ARG_TYPE The "listener" argument must be of type function. Received null
// RangeError
// MaxListenersExceededWarning 2 many
// rejected
// [ [ 1 ], [ 2 ] ]
// [ 'ABORT_ERR', 'why' ]
// paused
// [ [ 1 ], [ 2 ], [ 3 ], [ 4 ] ]
