// Each module system loads the other's files.
const { pathToFileURL } = require('url');
const root = require('./fixtures/tree.cjs')({
  'assigned.cjs': 'exports.a = 1; module.exports["b c"] = 2; Object.defineProperty(exports, "d", { enumerable: true, get() { return exports.a } }); exports["un" + "seen"] = 3',
  'literal.cjs': 'const e = 4; module.exports = { e, ...require("./assigned.cjs"), f: 5, g: e }',
  'compiled.cjs': 'const __exportStar = Object.assign; exports.__esModule = true; exports.default = 6; __exportStar(require("./literal.cjs"), exports)',
  'default.mjs': 'export default 1; export let n = 0; export const add = () => n++',
  'whole.mjs': 'const f = () => "whole"; export { f as "module.exports" }',
  'waits.mjs': 'await 0',
  'detected.js': 'export const kind = typeof module',
  'only-await.js': 'const require = await 1; console.log("ran as a module", require)',
  'typed/package.json': { type: 'module' },
  'typed/uses-require.js': 'require("fs")',
  'types.ts': 'import type { T } from "nowhere"; export const n: number = 1 as T; export function fail(): never {\n  throw new Error() }',
  'types.cts': 'const n: number = 2; module.exports = { n }',
  'node_modules/dual/package.json': { exports: { '.': { import: './m.mjs', require: './c.cjs' }, './sub/*': './*.cjs' } },
  'node_modules/dual/m.mjs': 'export default "imported"',
  'node_modules/dual/c.cjs': 'module.exports = "required"',
  'node_modules/dual/x.ts': '',
  'dual.mjs': 'import a from "dual"; import b from "dual/sub/c"; import { createRequire } from "module"; export default [a, b, createRequire(import.meta.url)("dual")]',
});
const attempt = (name) => { try { return require(`${root}/${name}`); } catch (err) { return err.code ?? err.message.split('\n')[0]; } };
const marked = attempt('default.mjs');
marked.add();
console.log(marked, attempt('whole.mjs')(), attempt('detected.js'), attempt('types.cts'), attempt('types.ts').n);
console.log(['waits.mjs', 'typed/uses-require.js', 'node_modules/dual/x.ts'].map(attempt));
try { attempt('types.ts').fail(); } catch (err) { console.log(/types.ts:\d+:\d+/.exec(err.stack)[0]); }
(async () => {
  for (const name of ['assigned.cjs', 'literal.cjs', 'compiled.cjs', 'only-await.js', 'types.cts']) console.log(Object.keys(await import(pathToFileURL(`${root}/${name}`))).join());
  console.log((await import(pathToFileURL(`${root}/dual.mjs`))).default);
})();

// Output:
// [Module: null prototype] {
//   __esModule: true,
//   add: [Function: add],
//   default: 1,
//   n: 1
// } whole [Module: null prototype] { kind: 'undefined' } { n: 2 } 1
// [
//   'ERR_REQUIRE_ASYNC_MODULE',
//   'require is not defined in ES module scope, you can use import instead',
//   'ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING'
// ]
// types.ts:2:9
// a,b c,d,default,module.exports
// a,b c,d,default,e,module.exports
// __esModule,a,b c,d,default,e,module.exports
// ran as a module 1
//
// default,module.exports,n
// [ 'imported', 'required', 'required' ]
