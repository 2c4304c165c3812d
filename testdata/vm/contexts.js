// Scripts in this context and in others.
const vm = require('vm');
const attempt = (action) => { try { return action(); } catch (err) { return err.code ?? `${err.name}: ${err.message}`; } };
const sandbox = vm.createContext({ given: 1, get computed() { return typeof process; } });
vm.runInContext('var declared = given + 1; let lexical = 3; implied = 4; function f() { return this === globalThis } this.own = 5', sandbox);
console.log(Object.keys(sandbox).sort(), vm.runInContext('[lexical, f(), computed, typeof process, typeof Array, Function("return given")(), (0, eval)("declared"), eval("lexical")]', sandbox));
console.log(typeof declared, typeof lexical, typeof implied, sandbox.f.call(), vm.isContext(sandbox), vm.isContext({}));
console.log(['let lexical', 'missing', '"use strict"; missing = 1', 'delete implied; typeof implied', 'import("fs").catch(() => {}); 1'].map((code) => attempt(() => vm.runInContext(code, sandbox))));

const script = new vm.Script('n = (this.n ?? 0) + 1');
console.log(script.runInNewContext({ n: 5 }), script.runInNewContext(), script.runInThisContext(), script.runInThisContext(), globalThis.n);
console.log(attempt(() => vm.runInNewContext('try { for (;;); } finally { ran = true }', sandbox, { timeout: 5 })), sandbox.ran, vm.runInThisContext('1 + 1', { timeout: 60000 }));
console.log(attempt(() => vm.runInNewContext('eval("1")', {}, { contextCodeGeneration: { strings: false } })));
const eager = {};
vm.runInNewContext('Promise.resolve().then(() => { done = true })', eager, { microtaskMode: 'afterEvaluate' });
console.log(eager, vm.compileFunction('return [a, b, given]', ['a'], { contextExtensions: [{ b: 2 }], parsingContext: sandbox })(1));
for (const code of ['\n  null.a', 'let 1']) {
  try { vm.runInThisContext(code, { filename: 'named.js', lineOffset: 10 }); } catch (err) { console.log(err.stack.split('\n', 2), err.name); }
}

// Output:
// [ 'computed', 'declared', 'f', 'given', 'implied', 'own' ] [ 3, true, 'object', 'undefined', 'function', 1, 2, 3 ]
// undefined undefined undefined true true false
// [
//   "SyntaxError: Identifier 'lexical' has already been declared",
//   'ReferenceError: missing is not defined',
//   'ReferenceError: missing is not defined',
//   'undefined',
//   1
// ]
// 6 1 1 2 2
// ERR_SCRIPT_EXECUTION_TIMEOUT undefined 2
// EvalError: Code generation from strings disallowed for this context
// { done: true } [ 1, 2, 1 ]
// [ 'named.js:12', '  null.a' ] TypeError
// [ 'named.js:11', 'let 1' ] SyntaxError
