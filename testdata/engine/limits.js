// What would overflow Go's stack, or ask for more memory than there is, is a RangeError.
const nest = (depth, wrap) => { let v = []; while (depth--) v = wrap(v); return v; };
const cyclic = (make) => { const o = {}; Object.setPrototypeOf(o, make(o)); return o; };
for (const [name, action] of Object.entries({
  getter: () => ({ get a() { return this.a; } }).a,
  constructor: function Again() { new Again(); },
  callback: function again() { [1].forEach(again); },
  delegation: () => (function* again() { yield* again(); })().next(),
  eval: function again() { eval('again()'); },
  toString: () => { const o = { toString: () => `${o}` }; return `${o}`; },
  ownName: () => { const e = new Error(); e.name = e; return `${e}`; },
  nativeToString: () => { const o = []; o.join = o.toString; return `${o}`; },
  nativeToLocaleString: () => { const o = {}; o.toString = o.toLocaleString; return `${o}`; },
  nativeTrim: () => `${{ toString: String.prototype.trim }}`,
  nativeGetter: () => Object.defineProperty({}, 'length', { get: Array.prototype.pop }).length,
  nativeBound: () => { const o = {}; o.valueOf = Math.abs.bind(null, o); return +o; },
  join: () => `${nest(1e5, (v) => [v])}`,
  flat: () => { const a = []; a.push(a); a.flat(Infinity); },
  stringify: () => JSON.stringify(nest(1e5, (v) => ({ v }))),
  toJSON: () => JSON.stringify({ toJSON() { return [this]; } }),
  revive: () => JSON.parse('['.repeat(1e5) + ']'.repeat(1e5), (_, v) => v),
  proxyTarget: () => cyclic((o) => new Proxy(o, {})).a,
  proxyHandler: () => cyclic((o) => new Proxy({}, o)).a,
  proxySet: () => { cyclic((o) => Object.create(new Proxy(o, {}))).a = 1; },
  parentheses: () => eval(`${'('.repeat(1e6)}1${')'.repeat(1e6)}`),
  operators: () => eval(`${'!'.repeat(1e6)}1`),
  arrows: () => eval(`${'a=>\n'.repeat(1e6)}1`),
  arguments: () => Math.max.apply(null, { length: 2 ** 31 }),
  repeat: () => 'ab'.repeat(2 ** 29),
  pad: () => ''.padEnd(2 ** 40),
  template: () => nest(40, (v) => `${v}-${v}`),
  separators: () => Array(2 ** 31).join('ab'),
  copy: () => Array.prototype.toReversed.call({ length: 2 ** 32 }),
  buffer: () => new ArrayBuffer(2 ** 50),
  typedArray: () => new Float64Array(2 ** 47),
  power: () => 3n ** (2n ** 40n),
  shift: () => 1n << (2n ** 40n),
})) {
  try { action(); console.log(name, 'returned'); } catch (err) { if (!(err instanceof RangeError)) console.log(name, err); }
}
console.log('a long chain is fine:', eval(`0${'+1'.repeat(20000)}`), JSON.parse('['.repeat(5e4) + ']'.repeat(5e4)).length);

// Output:
// a long chain is fine: 20000 1
