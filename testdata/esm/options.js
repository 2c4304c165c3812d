// The options that change how files are loaded, and those that launch lines carry.
const { spawnSync } = require('child_process');
const root = require('./fixtures/tree.cjs')({
  'a.mjs': 'console.log(1)', 'b.MJS': 'export {}', 'c.js': 'export {}', 'd.ts': 'let a: 1', 'e.js': 'await 1; require("os")',
  'x.js': 'require("./y"); exports.late = 1',
  'y.js': 'const x = require("./x"); x.late; x.__esModule; x.toString; setImmediate(() => console.log(x.other, x))',
});
for (const args of [
  ['--input-type=module', 'a.mjs'], ['b.MJS'], ['e.js'], ['x.js'], ['--import', './a.mjs', 'gone.js'],
  ['--no-experimental-strip-types', '-e', 'import("./d.ts")'], ['--no-strip-types', '--strip-types', 'd.ts'],
  ['--no-experimental-require-module', '-e', 'require("./a.mjs")'], ['--no-experimental-detect-module', 'c.js'],
  ['--no-warnings', '--warnings', '--no-enable-source-maps', '--max_heap_size=4096', '--no-sparkplug', '-p', 'process.noProcessWarnings'],
  ['--openssl-legacy-provider', '-p', 'new crypto.createHash("md4").digest("hex")'],
  ['--no-warnings', '--expose-gc', '-e', `const timer = setInterval(() => { fs.promises.open('a.mjs'); gc(); }, 5);
    process.once('warning', (w) => { clearInterval(timer); console.log(w.message.replace(/[0-9]+/, 'N')); });`],
]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8' });
  console.log(status, JSON.stringify(stdout), stderr.match(/(?<=code: ')\w+|Accessing.*|^SyntaxError.*/gm));
}

// Output:
// 1 "" [ 'ERR_INPUT_TYPE_NOT_ALLOWED' ]
// 1 "" [ 'ERR_UNKNOWN_FILE_EXTENSION' ]
// 1 "" [ 'ERR_AMBIGUOUS_MODULE_SYNTAX' ]
// 0 "undefined { late: 1 }\n" [
//   "Accessing non-existent property 'late' of module exports inside circular dependency"
// ]
// 1 "1\n" [ 'ERR_MODULE_NOT_FOUND' ]
// 1 "" [ 'ERR_UNKNOWN_FILE_EXTENSION' ]
// 0 "" null
// 1 "" [ 'ERR_REQUIRE_ESM' ]
// 1 "" [ "SyntaxError: Unexpected token 'export'" ]
// 0 "undefined\n" null
// 0 "31d6cfe0d16ae931b73c59d7e0c089c0\n" null
// 0 "Closing file descriptor N on garbage collection\n" null
