// Built-in functions that call each other in a ring, with no script between, overflow like any others.
const EventEmitter = require('events');

const rings = {
  emit() { const e = new EventEmitter(); e.on('x', e.emit.bind(e, 'x')).emit('x'); },
  once() { const e = new EventEmitter(); e.on = e.once; e.once('x', () => {}); },
  getter() { const o = {}; return Object.defineProperty(o, 'x', { get: Reflect.get.bind(null, o, 'x') }).x; },
  toString() { const o = {}; o.toString = String.bind(null, o); return `${o}`; },
};
for (const [name, ring] of Object.entries(rings)) {
  try { ring(); } catch (err) { console.log(name, `${err}`); }
}

// Output:
// emit RangeError: Maximum call stack size exceeded
// once RangeError: Maximum call stack size exceeded
// getter RangeError: Maximum call stack size exceeded
// toString RangeError: Maximum call stack size exceeded
