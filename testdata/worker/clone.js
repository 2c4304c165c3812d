const { markAsUntransferable } = require('worker_threads');
const attempt = (f) => { try { f(); } catch (e) { console.log(e.name, e.code); } };

const buffer = new ArrayBuffer(8);
const views = structuredClone({ a: new Uint8Array(buffer, 1, 2), b: new DataView(buffer) }, { transfer: [buffer] });
console.log(buffer.byteLength, views.a.buffer === views.b.buffer, views.a.byteOffset, views.a.buffer.byteLength);
console.log(structuredClone(new (class Point { x = 1; get y() { return 2; } })()), structuredClone(Buffer.from('a')).constructor.name);
console.log(structuredClone({ get a() { delete this.b; return 1; }, b: 2 }), structuredClone(new DOMException('gone', 'NotFoundError')).code);
const shared = new Int32Array(new SharedArrayBuffer(4));
structuredClone(shared)[0] = 7;
console.log(shared[0]);

const kept = new ArrayBuffer(1);
attempt(() => structuredClone([kept, () => {}], { transfer: [kept] }));
attempt(() => structuredClone(kept, { transfer: [kept, kept] }));
markAsUntransferable(kept);
attempt(() => structuredClone(kept, { transfer: [kept] }));
console.log(kept.byteLength);
for (const value of [buffer, new WeakMap(), Promise.resolve(), new Proxy({}, {}), new MessageChannel().port1]) attempt(() => structuredClone(value));

// Output:
// 0 true 1 8
// { x: 1 } Uint8Array
// { a: 1 } 8
// 7
// DataCloneError 25
// DataCloneError 25
// DataCloneError 25
// 1
// DataCloneError 25
// DataCloneError 25
// DataCloneError 25
// DataCloneError 25
// DataCloneError 25
