const assert = require('assert');
const explain = (f) => { try { f(); console.log('passed'); } catch (e) { console.log(`[${e.code} ${e.operator} ${e.generatedMessage}] ${e.message}`); } };
const passes = (method, a, b) => { try { assert[method](a, b); return 'y'; } catch { return '-'; } };

const cycle = (extra) => { const o = { ...extra }; o.self = o; return o; };
class A {}
const pairs = [
  [1, '1'], [0, -0], [NaN, NaN], [[1, , 3], [1, undefined, 3]], [new A(), {}], [{ a: 1, b: 2 }, { a: 1 }], [{ a: undefined }, { b: undefined }], [[1, 2, 3], [1, 3]],
  [new Set([{ a: 1 }, { a: 2 }, 3]), new Set([3, { a: 2 }, { a: 1 }])], [new Map([[1, 'a']]), new Map([['1', 'a']])], [cycle({ a: 1 }), cycle({ a: 1 })],
  [new Error('a'), new Error('b')], [new Error('a', { cause: 1 }), new Error('a')], [new Date(1), new Date(2)], [/a/g, /a/i], [Object(1), Object(2)],
  [Buffer.of(1), Uint8Array.of(1)], [Float32Array.of(0), Float32Array.of(-0)], [{ [Symbol.for('s')]: 1 }, {}], [new URL('a:1'), new URL('a:2')], [new WeakMap(), new WeakMap()],
];
for (const method of ['deepEqual', 'deepStrictEqual', 'partialDeepStrictEqual']) console.log(pairs.map(([a, b]) => passes(method, a, b)).join(''));

const numbers = Array.from({ length: 20 }, (_, i) => i);
explain(() => assert.ok(numbers.includes(')')));
explain(() => assert.strictEqual(1, 2));
explain(() => assert.strictEqual('a longer text', 'a longer test', 'Mine'));
explain(() => assert.strictEqual({}, {}));
explain(() => assert.deepStrictEqual({ list: numbers, z: 1 }, { list: numbers.with(15, 'x') }));
explain(() => assert.notDeepStrictEqual([1], [1]));
explain(() => assert.deepEqual([1], [2]));
explain(() => assert.strict.equal(1, '1'));
explain(() => assert.match('text', /x$/));
explain(() => assert.ifError(new TypeError('unwanted')));
explain(() => assert.fail());
explain(() => new assert.Assert({ skipPrototype: true }).deepStrictEqual(new A(), {}));

const thrower = () => { throw Object.assign(new TypeError('bad'), { code: 1 }); };
for (const expected of [TypeError, RangeError, /good/, { code: 1, message: /^b/ }, { code: 2 }, () => 'yes']) explain(() => assert.throws(thrower, expected));
explain(() => assert.throws(() => {}, TypeError, 'note'));
explain(() => assert.doesNotThrow(thrower, /bad/));
assert.rejects(async () => thrower(), TypeError).then(() => assert.rejects(Promise.resolve())).catch((e) => console.log(e.message));

// Output:
// yyy-y---yyy-----yyy--
// --y-----y-y----------
// --y-yy-yy-y-y---y-y--
// [ERR_ASSERTION == true] The expression evaluated to a falsy value:
//
//   assert.ok(numbers.includes(')'))
//
// [ERR_ASSERTION strictEqual true] Expected values to be strictly equal:
//
// 1 !== 2
//
// [ERR_ASSERTION strictEqual false] Mine
// + actual - expected
//
// + 'a longer text'
// - 'a longer test'
//               ^
//
// [ERR_ASSERTION strictEqual true] Values have same structure but are not reference-equal:
//
// {}
//
// [ERR_ASSERTION deepStrictEqual true] Expected values to be strictly deep-equal:
// + actual - expected
// ... Skipped lines
//
//   {
//     list: [
//       0,
//       1,
//       2,
// ...
//       14,
// +     15,
// -     'x',
//       16,
//       17,
//       18,
//       19
//     ],
// +   z: 1
//   }
//
// [ERR_ASSERTION notDeepStrictEqual true] Expected "actual" not to be strictly deep-equal to:
//
// [
//   1
// ]
//
// [ERR_ASSERTION deepEqual true] Expected values to be loosely deep-equal:
//
// [
//   1
// ]
//
// should loosely deep-equal
//
// [
//   2
// ]
// [ERR_ASSERTION strictEqual true] Expected values to be strictly equal:
//
// 1 !== '1'
//
// [ERR_ASSERTION match true] The input did not match the regular expression /x$/. Input:
//
// 'text'
//
// [ERR_ASSERTION ifError false] ifError got unwanted exception: unwanted
// [ERR_ASSERTION fail true] Failed
// passed
// passed
// [ERR_ASSERTION throws true] The error is expected to be an instance of "RangeError". Received "TypeError"
//
// Error message:
//
// bad
// [ERR_ASSERTION throws true] The input did not match the regular expression /good/. Input:
//
// 'TypeError: bad'
//
// passed
// [ERR_ASSERTION throws true] Expected values to be strictly deep-equal:
// + actual - expected
//
//   Comparison {
// +   code: 1
// -   code: 2
//   }
//
// [ERR_ASSERTION throws true] The validation function is expected to return "true". Received 'yes'
//
// Caught error:
//
// TypeError: bad
// [ERR_ASSERTION throws false] Missing expected exception (TypeError): note
// [ERR_ASSERTION doesNotThrow false] Got unwanted exception.
// Actual message: "bad"
// Missing expected rejection.
