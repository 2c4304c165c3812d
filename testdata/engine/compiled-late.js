// A function is compiled when it is first called. Each here is long enough for that, and none may show it.
const vm = require('vm');
const padding = `/*${' '.repeat(1000)}*/`;

var hoisted;
let counter = 0;
function shares(step = 1, { by } = { by: 2 }, ...rest) {
  hoisted ??= typeof hoisted;
  [counter] = [counter + 1];
  for (let i = 0; i < 2; i++) { const held = i; rest.push(() => { counter += step * by; return [held, counter, hoisted, step]; }); }
  return rest.map((f) => f());
}
console.log(shares.length, shares.name, JSON.stringify(shares()), counter, hoisted);

function early() { try { return declaredLater; } catch (error) { return error.message; } finally { counter++; } }
console.log(early());
const declaredLater = 'set';
console.log(early(), early.toString());

const named = function self(n) { return n > 0 ? self(n - 1) : [typeof self, arguments.length, this === globalThis]; };
function strict() { 'use strict'; return (function () { return [this, typeof missing, typeof module, 'strict too']; })(); }
console.log(named(2), strict());

class Parent { greet() { return 'a method that is long enough to be put off'; } }
class Child extends Parent {
  #own = 1;
  bound = super.greet.bind(this);
  async *items(...list) { for (const item of list) yield await `${super.greet().length} ${item}`; }
  get own() { return (() => { return this.#own + ' is private, and so is compiled at once'; })(); }
  static make(target = new.target) { function Made() { return new.target ? [Child.name, 'constructed'] : target; } return new Made(); }
}
console.log(new Child().own, new Child().bound(), Child.make());
Array.fromAsync(new Child().items('é')).then(console.log);

function outer() { /* a comment that takes up some room */ return function inner() { return [0, 'a stack has its places', new Error().stack]; }; }
console.log(outer()()[2].split('\n')[1].replace(/\(.*[\\/]/, '('), String(outer()));

for (const wrong of ['let a; var a', 'break', 'x = /(/', '({ a = 1 })', 'a?.b = 1', 'class A { m() { this.#b } }', '"use strict"; 010', 'a ?? b || c']) {
  try { vm.compileFunction(`function never() { ${wrong}; ${padding} }`); console.log('compiled', wrong); } catch (error) { console.log(error.name); }
}
for (const rare of ['const c = 1; function f() { c = 2; PAD } try { f() } catch (e) { return e.name }', 'function f() { PAD return eval("v") } var v = 3; return f()']) {
  console.log(vm.compileFunction(rare.replace('PAD', padding))());
}
// Output:
// 0 shares [[0,3,"undefined",1],[1,5,"undefined",1]] 5 undefined
// Cannot access 'declaredLater' before initialization
// set function early() { try { return declaredLater; } catch (error) { return error.message; } finally { counter++; } }
// [ 'function', 1, true ] [ undefined, 'undefined', 'object', 'strict too' ]
// 1 is private, and so is compiled at once a method that is long enough to be put off [ 'Child', 'constructed' ]
//     at inner (compiled-late.js:35:123) function inner() { return [0, 'a stack has its places', new Error().stack]; }
// SyntaxError
// SyntaxError
// SyntaxError
// SyntaxError
// SyntaxError
// SyntaxError
// SyntaxError
// SyntaxError
// TypeError
// 3
// [ '42 é' ]
