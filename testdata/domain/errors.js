const domain = require('domain');
const { EventEmitter } = require('events');

const d = domain.create().on('error', (e) => console.log('caught', e.message, e.domainThrown));
const member = new EventEmitter();
d.add(member);
member.emit('error', new Error('emitted'));
d.intercept((value) => console.log('value', value))(null, 1);
d.intercept(() => {})(new Error('passed'));
d.run(() => {
  console.log(process.domain === d);
  setImmediate(() => { throw new Error('thrown later'); });
});
console.log(process.domain === d);

// Output:
// caught emitted false
// value 1
// caught passed false
// true
// false
// caught thrown later true
