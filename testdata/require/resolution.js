// Which file a request names, and what becomes of a module that fails.
const fs = require('fs');
const { createRequire } = require('module');
const root = require('../esm/fixtures/tree.cjs')({
  'package.json': { name: 'app', exports: { './self': './lib.js' }, imports: { '#dep': { node: 'main' }, '#lib/*': './lib/*.js' } },
  'lib.js': '', 'lib/index.js': '', 'lib/a.js': '', 'data.json': '\ufeff{"a": 1}', 'bad.json': '{', 'addon.node': '',
  'node_modules/main/package.json': { main: 'dist' }, 'node_modules/main/dist/index.js': '',
  'node_modules/@s/p/package.json': { exports: { '.': [{ browser: './no.js' }, './yes.js'], './x/*': './*.js', './x/private': null, './up': '../out.js' } },
  'node_modules/@s/p/yes.js': '', 'node_modules/broken/package.json': '{', 'node_modules/broken/index.js': '',
  'one.js': 'exports.early = 1; exports.seen = require("./two").seen; exports.late = 1', 'two.js': 'exports.seen = Object.keys(require("./one"))',
  'flaky.js': 'if (!globalThis.tried++) throw new Error("first time"); module.exports = "second time"',
});
fs.symlinkSync('lib/a.js', `${root}/link.js`);
const from = createRequire(`${root}/`);
const attempt = (action) => { try { return action(); } catch (err) { return err.code ?? err.name; } };
for (const request of ['./lib', './lib/', './link', './data', 'main', '@s/p', '@s/p/x/yes', '@s/p/x/private', '@s/p/up', '@s/p/yes.js', 'app/self', '#dep', '#lib/a', '#none', 'broken', 'none', 'node:none', 'fs', '']) {
  console.log(request, attempt(() => from.resolve(request).replace(root, '')));
}
globalThis.tried = 0;
console.log(from('./data'), from('./one'), ['./bad', './addon', './flaky', './flaky'].map((request) => attempt(() => from(request))));
delete from.cache[`${root}/data.json`];
console.log(Object.keys(from.cache).filter((name) => name.startsWith(root)).length, require.main === module, module.id, Object.keys(module));

// Output:
// ./lib /lib.js
// ./lib/ /lib/index.js
// ./link /lib/a.js
// ./data /data.json
// main /node_modules/main/dist/index.js
// @s/p /node_modules/@s/p/yes.js
// @s/p/x/yes /node_modules/@s/p/yes.js
// @s/p/x/private ERR_PACKAGE_PATH_NOT_EXPORTED
// @s/p/up ERR_INVALID_PACKAGE_TARGET
// @s/p/yes.js ERR_PACKAGE_PATH_NOT_EXPORTED
// app/self /lib.js
// #dep /node_modules/main/dist/index.js
// #lib/a /lib/a.js
// #none ERR_PACKAGE_IMPORT_NOT_DEFINED
// broken ERR_INVALID_PACKAGE_CONFIG
// none MODULE_NOT_FOUND
// node:none MODULE_NOT_FOUND
// fs fs
//  MODULE_NOT_FOUND
// { a: 1 } { early: 1, seen: [ 'early' ], late: 1 } [ 'SyntaxError', 'ERR_DLOPEN_FAILED', 'Error', 'second time' ]
// 3 true . [
//   'id',      'path',
//   'exports', 'filename',
//   'loaded',  'children',
//   'paths'
// ]
