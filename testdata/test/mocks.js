const { mock } = require('node:test');
const { setTimeout: sleep } = require('timers/promises');

const add = mock.fn((a, b) => a + b, (a, b) => a * b, { times: 2 });
add.mock.mockImplementationOnce(() => 'once');
console.log(add(2, 3), add(2, 3), add(2, 3), add.mock.callCount(), add.mock.calls[1].arguments, add.length);
const Made = mock.fn(class { constructor() { throw new Error('no'); } });
try { new Made(); } catch { console.log(Made.mock.calls[0].error.message, typeof Made.mock.calls[0].target); }
const Spied = mock.fn(Map);
console.log(new Spied() instanceof Spied, new Map() instanceof Spied, 1 instanceof Spied, {} instanceof Spied);

const account = { balance: 1, read() { return this.balance; }, get double() { return this.balance * 2; } };
mock.method(account, 'read');
mock.getter(account, 'double', () => 'mocked');
const balance = mock.property(account, 'balance', 7);
console.log(account.read(), account.read.mock.calls[0].this === account, account.double, balance.mock.accessCount());
mock.restoreAll();
console.log(account.read.mock, account.double);
try { mock.method(account, 'balance'); } catch (e) { console.log(e.code); }

mock.timers.enable({ now: 1000 });
const interval = setInterval(() => console.log('interval', Date.now()), 40);
setTimeout((word) => { console.log(word, new Date().getTime()); clearInterval(interval); }, 100, 'timeout');
clearTimeout(setTimeout(() => console.log('cleared'), 1));
setImmediate(() => console.log('immediate'));
require('timers/promises').setTimeout(500, 'slept').then(console.log);
for (const step of [40, 40, 20]) mock.timers.tick(step);
mock.timers.runAll();
console.log(Date.now());
mock.reset();
console.log(Date.now() > 1e12, require('timers/promises').setTimeout === sleep);

// Output:
// once 6 5 3 [ 2, 3 ] 2
// no function
// true true false false
// 7 true mocked 1
// undefined 2
// ERR_INVALID_ARG_VALUE
// immediate
// interval 1040
// interval 1080
// timeout 1100
// 1500
// true true
// slept
