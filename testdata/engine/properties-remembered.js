// Look-ups are remembered, and objects begin without maps. Neither may show. Each reader is first
// run often enough to be optimised.
const hot = (f, ...args) => { for (let i = 0; i < 200; i++) f(...args); return f; };
const show = (label, ...values) => console.log(label, JSON.stringify(values));

{
  class A { m() { return 'A'; } }
  class B extends A {}
  const b = new B(), call = hot((o) => o.m(), b), seen = [];
  for (const change of [
    () => { A.prototype.m = () => 'assigned'; },
    () => { B.prototype.m = () => 'shadowed'; },
    () => { delete B.prototype.m; },
    () => Object.defineProperty(A.prototype, 'm', { get: () => () => 'getter' }),
    () => Object.defineProperty(A.prototype, 'm', { value: () => 'plain', writable: true, enumerable: true, configurable: true }),
    () => { A.prototype.m = () => 'plain again'; },
    () => Object.setPrototypeOf(B.prototype, { m: () => 'other parent' }),
    () => { Object.getPrototypeOf(B.prototype).m = () => 'slot'; },
    () => { const p = Object.getPrototypeOf(B.prototype); for (let i = 0; i < 9; i++) p[`k${i}`] = i; p.m = () => 'moved'; },
    () => { const p = Object.getPrototypeOf(B.prototype); p[0] = 0; p.m = () => 'filled'; },
    () => Object.setPrototypeOf(b, new Proxy({}, { get: () => () => 'proxy' })),
    () => Object.defineProperty(b, 'm', { value: () => 'own' }),
  ]) { change(); seen.push(call(b), call(b)); }
  show('methods', ...new Set(seen), seen.length);
}
{
  const proto = {}, make = () => Object.create(proto), set = (o) => { o.x = 1; return Object.keys(o); };
  hot(() => set(make()));
  let calls = 0;
  Object.defineProperty(proto, 'x', { set() { calls++; }, configurable: true });
  const withSetter = set(make());
  Object.defineProperty(proto, 'x', { value: 0, writable: false });
  const readOnly = set(make());
  delete proto.x;
  show('adding', withSetter, calls, readOnly, set(Object.preventExtensions(make())), set(make()));
  const o = { x: 0 };
  hot(set, o);
  o.x = 5;
  set(Object.freeze(o));
  show('frozen', o);
}
{
  const missing = hot((o) => o.later, {}), first = hot((a) => a.first, []), shout = hot((s) => s.shout, '');
  Object.prototype.later = 1; Array.prototype.first = 2; String.prototype.shout = 3;
  show('built-ins', missing({}), first([]), shout(''), first(Object.assign([], { first: 4 })));
  delete Object.prototype.later; delete Array.prototype.first; delete String.prototype.shout;
  show('gone', missing({}), first([]), shout(''));
  globalThis.counter = 1;
  const read = hot(() => (typeof counter === 'undefined' ? 'none' : counter));
  const seen = [(globalThis.counter = 2, read()), (delete globalThis.counter, read())];
  require('vm').runInThisContext('let counter = 3');
  show('globals', seen, read());
  function types() { 'use strict'; return [this, ...arguments].map((item) => typeof item); }
  const rare = ['URL', 'AbortController', 'performance', 'TextDecoder'].map((name) => hot(new Function('f', `return f && f(1, 'a', ${name})`)));
  show('first touched in a rare branch', rare.map((f) => f(types)));
}
{
  const key = Symbol(), parent = { [key]: 1 }, o = Object.create(parent), bump = hot((x) => x[key]++, { [key]: 0 });
  const seen = [bump(o), bump(o), parent[key], delete o[key], bump(Object.freeze({ [key]: 7 }))];
  Object.defineProperty(parent, key, { get: () => 5, set(v) { seen.push(v); } });
  show('symbols', seen, bump(o), Object.getOwnPropertySymbols(o).length);
  const floor = hot((x) => Math.floor(x), 1.5), has = hot((c, k) => c.has(k), new Set(), 1), stock = Math.floor;
  Math.floor = () => 'replaced';
  show('built-in calls', floor(1.5), (Math.floor = stock, floor({ valueOf: () => 2.5 })), has(new Map([[1]]), 1), has({ has: () => 'own' }));
}
{
  function mapped(a, b) { a = 'changed'; const first = arguments[0]; arguments[1] = 'written'; return [first, b, arguments.length, Object.keys(arguments)]; }
  function unmapped(a, ...rest) { a = rest[0] = 0; return [[].slice.call(arguments), Math.max.apply(null, arguments), Reflect.ownKeys(arguments).length]; }
  show('arguments', mapped(1, 2, 3), mapped(), unmapped(1, 2));
  const list = [1, 2, 3], seen = [], spread = () => [[...list], (([a]) => a)(list)];
  for (const item of list) if (seen.push(item) === 1) list.splice(1, 1, 5, 6);
  const iterators = Object.getPrototypeOf(list.values()), next = iterators.next;
  iterators.next = () => ({ done: true });
  const patched = spread();
  iterators.next = next;
  show('iteration', seen, patched, spread());
}
{
  const o = { b: 1, a: 2, c: 3 }, visited = [];
  for (const key in o) { visited.push(key); delete o.a; o.d = 4; }
  o[2] = o[1] = o[-1] = o[''] = o.é = 0;
  show('order', visited, Object.keys(o));
  const wide = {};
  for (let i = 0; i < 300; i++) wide[`p${i}`] = i;
  show('wide', Object.keys({ ...wide }).length, JSON.parse('{"a":1,"2":2,"a":3,"__proto__":4}'), { a: 1, b: 2, a: 3 });
}
{
  const names = Object.getOwnPropertyNames;
  const sparse = [1]; sparse[1e6] = 2;
  const named = []; named.x = 1; named[-1] = 2;
  show('arrays', names([1]), Object.hasOwn([], 'length'), delete [].length, Object.isFrozen(Object.freeze([1])), names(sparse), names(named));
  for (const shortened of [[1, 2, 3], Object.assign([1, 2, 3], { x: 1 })]) {
    if (shortened.x) shortened.length = 0; else Reflect.set(shortened, 'length', 0);
    shortened[3] = 4;
    show('holes', [[...shortened], shortened.slice(), [].concat(shortened), Array.of(...shortened), shortened.map(String)].map(Object.keys));
  }
  const shrinking = Array(100).fill(1);
  show('shrunk', shrinking.copyWithin(0, { valueOf: () => (shrinking.length = 2) - 1 }));
  show('functions', names(() => {}), names({ async m() {} }.m), (function f(a) {}).length, String(Math.max), String(setImmediate.bind()));
  const f = () => {};
  f.name = 'ignored'; f.extra = 1;
  show('function', f.name, Object.keys(f), delete f.name, f.name, Object.create((a, b) => {}).length, { async m() { super.x; } }.m.constructor.name);
}
{
  class Base { field = 1; constructor(other) { this.target = new.target.name; if (other) return other; } }
  class Middle extends Base {}
  class Leaf extends Middle { #own = 2; constructor(...args) { super(args[0]); this.own = this.#own; } }
  hot(() => new Leaf());
  show('classes', new Leaf(), new Leaf({ other: true }), Reflect.construct(Base, [], Array) instanceof Array);
}
// Output:
// methods ["assigned","shadowed","getter","plain","plain again","other parent","slot","moved","filled","proxy","own",24]
// adding [[],1,[],[],["x"]]
// frozen [{"x":5}]
// built-ins [1,2,3,4]
// gone [null,null,null]
// globals [[2,"none"],3]
// first touched in a rare branch [[["undefined","number","string","function"],["undefined","number","string","function"],["undefined","number","string","object"],["undefined","number","string","function"]]]
// symbols [[1,2,1,true,7,6],5,0]
// built-in calls ["replaced",2,true,"own"]
// arguments [["changed","written",3,["0","1","2"]],[null,null,0,["1"]],[[1,2],2,5]]
// iteration [[1,5,6,3],[[],null],[[1,5,6,3],1]]
// order [["b","c"],["1","2","b","c","d","é","","-1"]]
// wide [300,{"2":2,"a":3,"__proto__":4},{"a":3,"b":2}]
// arrays [["0","length"],true,false,true,["0","1000000","length"],["length","x","-1"]]
// holes [[["0","1","2","3"],["3"],["3"],["0","1","2","3"],["3"]]]
// holes [[["0","1","2","3"],["3"],["3"],["0","1","2","3"],["3"]]]
// shrunk [[1,null]]
// functions [["length","name"],["length","name"],1,"function max() { [native code] }","function () { [native code] }"]
// function ["f",["extra"],true,"",2,"AsyncFunction"]
// classes [{"field":1,"target":"Leaf","own":2},{"other":true,"own":2},true]
