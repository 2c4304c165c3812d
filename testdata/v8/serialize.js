// The bytes are V8's own, so each runtime can read what the other writes.
const v8 = require('v8');
const cycle = { name: 'é' };
cycle.self = cycle;
const values = [
  undefined, null, true, -5, 2 ** 40, -0, -(2n ** 70n), 'text', '😀', cycle, [1, 'a'], Object.assign([], { 3: 1, extra: 2 }), { 1: 'index', b: {} },
  new Date(5), /a/giu, new Map([[1, new Set([2])]]), Object(1.5), Object('s'), Object(false), Buffer.from('hi'), Uint16Array.of(1, 2).subarray(1), new ArrayBuffer(2),
];
for (const value of values) console.log(v8.serialize(value).toString('hex'), v8.deserialize(v8.serialize(value)));

const error = v8.deserialize(v8.serialize(new RangeError('far', { cause: 1 })));
console.log(error instanceof RangeError, error.message, error.cause);
for (const bad of [() => v8.serialize(Symbol('s')), () => v8.serialize({ f() {} }), () => v8.deserialize(Buffer.from('ff0f41ffffff7f', 'hex')), () => v8.deserialize(Buffer.from('ff63', 'hex'))]) {
  try { bad(); } catch (e) { console.log(e.message); }
}

// Output:
// ff0f5f undefined
// ff0f30 null
// ff0f54 true
// ff0f4909 -5
// ff0f4e0000000000007042 1099511627776
// ff0f4e0000000000000080 -0
// ff0f5a2100000000000000004000000000000000 -1180591620717411303424n
// ff0f220474657874 text
// ff0f63043dd800de 😀
// ff0f6f22046e616d652201e9220473656c665e007b02 <ref *1> { name: 'é', self: [Circular *1] }
// ff0f41024902220161240002 [ 1, 'a' ]
// ff0f610449064902220565787472614904400204 [ <3 empty items>, 1, extra: 2 ]
// ff0f6f49022205696e6465782201626f7b007b02 { '1': 'index', b: {} }
// ff0f440000000000001440 1970-01-01T00:00:00.005Z
// ff0f5222016113 /a/giu
// ff0f3b49022749042c013a02 Map(1) { 1 => Set(1) { 2 } }
// ff0f6e000000000000f83f [Number: 1.5]
// ff0f73220173 [String: 's']
// ff0f78 [Boolean: false]
// ff0f5c0a026869 <Buffer 68 69>
// ff0f5c04020200 Uint16Array(1) [ 2 ]
// ff0f42020000 ArrayBuffer { [Uint8Contents]: <00 00>, [byteLength]: 2 }
// true far 1
// Symbol(s) could not be cloned.
// f() {} could not be cloned.
// Unable to deserialize cloned data.
// Unable to deserialize cloned data due to invalid or unsupported version.
