const { inspect, format, formatWithOptions } = require('util');

class Point { #hidden = 1; x = 1; get y() { return 2; } static origin = 0; }
class List extends Array {}
const cycle = { name: 'cycle' };
cycle.self = { cycle };
const failure = Object.assign(new RangeError('far', { cause: 'why' }), { stack: 'RangeError: far\n    at here (file.js:1:1)', code: 7 });
const values = [
  -0, 10n, Symbol('s'), 'it\'s "quoted"\n', 'long line\n'.repeat(9), [1, , , 4], List.of(1), new Point(), Point, Object.create(null), cycle, failure,
  async function* named() {}, new Number(1), new Date(0), /a/giu, new Map([[{ a: 1 }, new Set([1])]]), new WeakSet(), new Map([[1, 2]]).entries(),
  Promise.resolve(4), new Proxy({ a: 1 }, { get() { throw 1; } }), new Float32Array(2), new DataView(new ArrayBuffer(2)), (function () { return arguments; })(1),
  { a: { b: { c: { d: 1 } } } }, { 'a-b': 1, [Symbol('k')]: 2, get g() { return 1; }, set s(_) {} }, Array.from({ length: 120 }, (_, i) => i * i),
  'alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu'.split(' '), { [inspect.custom]: (depth, options) => options.stylize(`depth ${depth}`, 'special') },
  new URL('https://a.test/?q=1').searchParams, new AbortController(),
];
for (const value of values) console.log(inspect(value));

const nested = { b: [1, 2, { c: 'text' }], a: 1234567.891, get g() { return null; } };
for (const options of [{ depth: 0 }, { compact: false }, { compact: true, breakLength: 20 }, { sorted: true, getters: true }, { colors: true },
  { numericSeparator: true, maxArrayLength: 1 }, { showHidden: true, maxStringLength: 2 }]) {
  console.log(JSON.stringify(inspect(nested, options)));
}
console.log(format('%s %s %s %d %j %z', -0, { toString: () => 'own' }, [[1]], 5n, cycle), formatWithOptions({ depth: 0 }, '%O', nested));
import('data:text/javascript,export const a = 1; export default [2]').then((namespace) => console.log('%o', namespace.default, namespace));

// Output:
// -0
// 10n
// Symbol(s)
// `it's "quoted"\n`
// 'long line\n' +
//   'long line\n' +
//   'long line\n' +
//   'long line\n' +
//   'long line\n' +
//   'long line\n' +
//   'long line\n' +
//   'long line\n' +
//   'long line\n'
// [ 1, <2 empty items>, 4 ]
// List(1) [ 1 ]
// Point { x: 1 }
// [class Point] { origin: 0 }
// [Object: null prototype] {}
// <ref *1> { name: 'cycle', self: { cycle: [Circular *1] } }
// RangeError: far
//     at here (file.js:1:1) {
//   code: 7,
//   [cause]: 'why'
// }
// [AsyncGeneratorFunction: named]
// [Number: 1]
// 1970-01-01T00:00:00.000Z
// /a/giu
// Map(1) { { a: 1 } => Set(1) { 1 } }
// WeakSet { <items unknown> }
// [Map Entries] { [ 1, 2 ] }
// Promise { 4 }
// { a: 1 }
// Float32Array(2) [ 0, 0 ]
// DataView {
//   [byteLength]: 2,
//   [byteOffset]: 0,
//   [buffer]: ArrayBuffer { [Uint8Contents]: <00 00>, [byteLength]: 2 }
// }
// [Arguments] { '0': 1 }
// { a: { b: { c: [Object] } } }
// { 'a-b': 1, g: [Getter], s: [Setter], Symbol(k): 2 }
// [
//      0,    1,    4,    9,   16,   25,   36,   49,   64,   81,
//    100,  121,  144,  169,  196,  225,  256,  289,  324,  361,
//    400,  441,  484,  529,  576,  625,  676,  729,  784,  841,
//    900,  961, 1024, 1089, 1156, 1225, 1296, 1369, 1444, 1521,
//   1600, 1681, 1764, 1849, 1936, 2025, 2116, 2209, 2304, 2401,
//   2500, 2601, 2704, 2809, 2916, 3025, 3136, 3249, 3364, 3481,
//   3600, 3721, 3844, 3969, 4096, 4225, 4356, 4489, 4624, 4761,
//   4900, 5041, 5184, 5329, 5476, 5625, 5776, 5929, 6084, 6241,
//   6400, 6561, 6724, 6889, 7056, 7225, 7396, 7569, 7744, 7921,
//   8100, 8281, 8464, 8649, 8836, 9025, 9216, 9409, 9604, 9801,
//   ... 20 more items
// ]
// [
//   'alpha',   'beta',
//   'gamma',   'delta',
//   'epsilon', 'zeta',
//   'eta',     'theta',
//   'iota',    'kappa',
//   'lambda',  'mu'
// ]
// depth 2
// URLSearchParams { 'q' => '1' }
// AbortController { signal: AbortSignal { aborted: false } }
// "{ b: [Array], a: 1234567.891, g: [Getter] }"
// "{\n  b: [\n    1,\n    2,\n    {\n      c: 'text'\n    }\n  ],\n  a: 1234567.891,\n  g: [Getter]\n}"
// "{ b:\n   [ 1, 2, { c: 'text' } ],\n  a: 1234567.891,\n  g: [Getter] }"
// "{ a: 1234567.891, b: [ 1, 2, { c: 'text' } ], g: [Getter: null] }"
// "{ b: [ \u001b[33m1\u001b[39m, \u001b[33m2\u001b[39m, { c: \u001b[32m'text'\u001b[39m } ], a: \u001b[33m1234567.891\u001b[39m, g: \u001b[36m[Getter]\u001b[39m }"
// "{ b: [ 1, ... 2 more items ], a: 1_234_567.891, g: [Getter] }"
// "{\n  b: [ 1, 2, { c: 'te'... 2 more characters }, [length]: 3 ],\n  a: 1234567.891,\n  g: [Getter]\n}"
// -0 own [ [Array] ] 5n [Circular] %z { b: [Array], a: 1234567.891, g: [Getter] }
// [ 2, [length]: 1 ] [Module: null prototype] { a: 1, default: [ 2 ] }
