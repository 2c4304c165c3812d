// Making emitters, adding listeners and emitting, which V8 compiles to almost nothing.
const { EventEmitter } = require('events');
let heard = 0;
const listener = (n) => { heard += n; };
for (let i = 0; i < 200000; i++) {
  const emitter = new EventEmitter().on('data', listener).once('end', listener);
  emitter.emit('data', 1);
  emitter.emit('end', 2);
}
console.log(heard);
