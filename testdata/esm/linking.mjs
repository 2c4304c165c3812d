// Live bindings, cycles, top-level await, namespaces and import.meta.
import { pathToFileURL } from 'node:url';
import tree from './fixtures/tree.cjs';
const root = tree({
  'a.mjs': 'import { early, read } from "./b.mjs"; export let n = 1; export function hoisted() { return "hoisted" } n++; console.log("a", early, read())',
  'b.mjs': 'import * as a from "./a.mjs"; export const early = a.hoisted(), read = () => a.n; try { a.n } catch (e) { console.log("b", e.name) }',
  'slow.mjs': 'console.log("slow begins"); await new Promise(setImmediate); console.log("slow ends"); export default class {}',
  'quick.mjs': '\ufeffconsole.log("quick");\r\nexport const x = 1, y = 2',
  'all.mjs': 'export { default as Slow } from "./slow.mjs"; export * from "./quick.mjs"; export * as "a b" from "./quick.mjs"; export const y = 3; console.log("all")',
  'throws.mjs': 'throw new Error("once")',
  'missing.mjs': 'import { nothing } from "./quick.mjs"',
  'assigns.mjs': 'import { x } from "./quick.mjs"; x = 2',
  'own.mjs': 'const __dirname = "mine"; export default [__dirname, typeof require, this, import.meta.main, import.meta.resolve("./none.js").slice(-8)]',
  'data.json': '{"k": [1]}',
});
const load = (name, options) => import(`${pathToFileURL(root)}/${name}`, options).catch((err) => `${err.code ?? err.name}: ${err.message.replace(/\S*tr\S+e[ %][^/]*/g, '')}`.split(' imported')[0]);
await load('a.mjs');
const all = await load('all.mjs');
console.log(all, Object.isExtensible(all), Reflect.set(all, 'x', 2), all === await load('all.mjs'), all === await load('all.mjs?again'));
for (const name of ['throws.mjs', 'throws.mjs', 'missing.mjs', 'assigns.mjs', 'own.mjs', 'quick', '.', 'data.json']) console.log(await load(name));
console.log(await load('data.json', { with: { type: 'json' } }), await import('data:text/javascript;base64,ZXhwb3J0IGRlZmF1bHQgNw=='));
console.log(import.meta.main, Object.keys(import.meta), (await eval('import("path")')).sep, await import('https://localhost/a').catch((err) => err.code));

// Output:
// b ReferenceError
// a hoisted 2
// slow begins
// quick
// slow ends
// all
// all
// [Module: null prototype] {
//   Slow: [class default],
//   'a b': [Module: null prototype] { x: 1, y: 2 },
//   x: 1,
//   y: 3
// } false false true false
// Error: once
// Error: once
// SyntaxError: The requested module './quick.mjs' does not provide an export named 'nothing'
// TypeError: Assignment to constant variable.
// [Module: null prototype] {
//   default: [ 'mine', 'undefined', undefined, false, '/none.js' ]
// }
// ERR_MODULE_NOT_FOUND: Cannot find module /quick'
// ERR_UNSUPPORTED_DIR_IMPORT: Directory import /' is not supported resolving ES modules
// ERR_IMPORT_ATTRIBUTE_MISSING: Module /data.json" needs an import
// [Module: null prototype] { default: { k: [ 1 ] } } [Module: null prototype] { default: 7 }
// true [ 'dirname', 'filename', 'main', 'resolve', 'url' ] / ERR_UNSUPPORTED_ESM_URL_SCHEME
