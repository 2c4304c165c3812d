// Calls in both directions, memories, tables, globals and traps.
const text = (s) => [s.length, ...Buffer.from(s)];
const list = (...items) => [items.length, ...items.flat()];
const section = (id, ...items) => [id, list(...items).length, ...list(...items)];
const body = (...code) => [code.length + 2, 0, ...code, 0x0b];
const bytes = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0,
  ...section(1, [0x60, 1, 0x7f, 1, 0x7f], [0x60, 2, 0x7e, 0x7c, 2, 0x7c, 0x7e], [0x60, 1, 0x6f, 1, 0x6f]),
  ...section(2, [...text('env'), ...text('f'), 0, 0], [...text('env'), ...text('m'), 2, 0, 1], [...text('js'), ...text('g'), 3, 0x7f, 1], [...text('js'), ...text('k'), 3, 0x7f, 0]),
  ...section(3, [0], [0], [0], [1], [2], [0], [0]),
  ...section(4, [0x70, 0, 2]),
  ...section(7, ...['call', 'load', 'grow', 'swap', 'same', 'indirect', 'forever'].map((name, i) => [...text(name), 0, i + 1]), [...text('t'), 1, 0], [...text('m'), 2, 0]),
  ...section(9, [0, 0x41, 0, 0x0b, 1, 2]),
  ...section(10, body(0x20, 0, 0x10, 0, 0x23, 0, 0x6a, 0x23, 1, 0x6a), body(0x20, 0, 0x2d, 0, 0), body(0x20, 0, 0x40, 0), body(0x20, 1, 0x20, 0), body(0x20, 0),
    body(0x41, 0, 0x20, 0, 0x11, 0, 0), body(0x20, 0, 0x10, 7)),
  0, 4, ...text('hi'), 7]);
const outcome = (action) => { try { return action(); } catch (err) { return err.name ?? err; } };

const compiled = new WebAssembly.Module(bytes);
const { imports, exports: exportsOf, customSections } = WebAssembly.Module;
console.log(JSON.stringify([imports(compiled), exportsOf(compiled).at(-1)]), new Uint8Array(customSections(compiled, 'hi')[0])[0]);
const m = new WebAssembly.Memory({ initial: 1, maximum: 3 });
const g = new WebAssembly.Global({ value: 'i32', mutable: true }, 100);
const f = (n) => { if (n < 0) throw 'thrown by f'; return n ? e.call(n - 1) : 0; };
const given = { env: { f, m }, js: { g, k: -1 } };
const e = new WebAssembly.Instance(compiled, given).exports;
console.log(e.call(2), (g.value = 5, e.call(0)), outcome(() => e.call(-1)), e.swap(-3n, 1.5), e.same(given) === given, e.same('text'), e.swap.length);

const before = m.buffer;
new Uint8Array(before)[0] = 42;
console.log(e.m === m, e.load(0), e.grow(1), before.byteLength, m.buffer.byteLength, m.grow(1), outcome(() => m.grow(1)), e.grow(1), outcome(() => m.buffer.transfer()));
console.log(e.t.length, e.t.get(0)(0), e.t.get(1), e.t.set(1, e.call), e.indirect(1), e.t.get(1) === e.call, e.t.grow(2), outcome(() => e.t.get(9)), outcome(() => e.t.set(0, f)));
const refs = new WebAssembly.Table({ element: 'externref', initial: 2 }, 'fill');
console.log(refs.get(1), refs.set(0, g), refs.get(0) === g, new WebAssembly.Global({ value: 'i64' }, -70n).value, outcome(() => { new WebAssembly.Global({ value: 'f32' }).value = 1; }));
console.log([() => e.load(1e9), () => e.indirect(2), () => e.forever(0), () => e.swap(1, 1), () => new WebAssembly.Module(bytes.subarray(0, 40)),
  () => new WebAssembly.Instance(compiled), () => new WebAssembly.Instance(compiled, { ...given, env: { f: 1, m } }),
  () => new WebAssembly.Instance(compiled, { ...given, env: { f: e.swap, m } }), () => new WebAssembly.Instance(compiled, { ...given, env: { f, m: g } }),
].map(outcome).join(), WebAssembly.validate(bytes), WebAssembly.validate(new ArrayBuffer(9)));
WebAssembly.instantiate(bytes, { ...given, env: { f: e.load, m: e.m } }).then(async ({ module, instance }) => {
  console.log(String(module), String(instance), instance.exports.call(0), structuredClone(module) instanceof WebAssembly.Module);
  console.log(await WebAssembly.compile(new Uint8Array(8)).catch((err) => err instanceof WebAssembly.CompileError && err.message));
});

// Output:
// [[{"module":"env","name":"f","kind":"function"},{"module":"env","name":"m","kind":"memory"},{"module":"js","name":"g","kind":"global"},{"module":"js","name":"k","kind":"global"}],{"name":"m","kind":"memory"}] 7
// 297 4 thrown by f [ 1.5, -3n ] true text 2
// true 42 1 0 131072 2 RangeError -1 TypeError
// 2 42 null undefined 4 true 2 RangeError TypeError
// fill undefined true -70n TypeError
// RuntimeError,RuntimeError,RangeError,TypeError,CompileError,TypeError,LinkError,LinkError,LinkError true false
// [object WebAssembly.Module] [object WebAssembly.Instance] 46 true
// WebAssembly.compile(): expected magic word 00 61 73 6d, found 00 00 00 00 @+0
