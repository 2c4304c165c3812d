const repl = require('repl');
const { PassThrough } = require('stream');

const input = new PassThrough(), output = new PassThrough({ encoding: 'utf8' });
const server = repl.start({ input, output, prompt: '> ' });
server.defineCommand('say', { help: 'Say it', action(text) { this.output.write(`${text}!\n`); this.displayPrompt(); } });
server.context.given = { alpha: 1, also: { deep: 2 }, get risky() { throw new Error('ran'); } };

const lines = [
  'let n = 20', 'n + 1', '_ * 2', '{ a: 1 }', 'function twice(x) {', '  return `${x}', '${x}` }', 'twice("a")', 'path.basename("/a/b")',
  'missing', '_error.name', 'throw { code: 1 }', 'let x y', 'import fs from "fs"', '[1,', '.break', '.say hi', '.nothing',
  'const { v } = await Promise.resolve({ v: 5 }); v + 1', 'class K {}; await null', 'new K', 'v', 'await Promise.reject(new RangeError("no"))',
];
(function next() {
  output.once('readable', () => {
    console.log(output.read());
    if (lines.length === 0) return complete();
    console.log(lines[0]);
    next();
    input.write(lines.shift() + '\n');
  });
})();

function complete() {
  for (const line of ['given.al', 'x = given["also"].d', 'given.risky.', 'given?.also?.d', 'given[n++].', 'twi', 'twice().', '"s".toUp', '.sa', 'require("node:pat']) {
    server.complete(line, (_, result) => console.log(JSON.stringify(result)));
  }
  server.on('exit', () => console.log('exit'));
  input.write('.exit\n');
}

// Output:
// >
// let n = 20
// undefined
// >
// n + 1
// 21
// >
// _ * 2
// 42
// >
// { a: 1 }
// { a: 1 }
// >
// function twice(x) {
// |
//   return `${x}
// |
// ${x}` }
// undefined
// >
// twice("a")
// 'a\na'
// >
// path.basename("/a/b")
// 'b'
// >
// missing
// Uncaught ReferenceError: missing is not defined
// >
// _error.name
// 'ReferenceError'
// >
// throw { code: 1 }
// Uncaught { code: 1 }
// >
// let x y
// let x y
//       ^
//
// Uncaught SyntaxError: Unexpected identifier 'y'
// >
// import fs from "fs"
// import fs from "fs"
// ^^^^^^
//
// Uncaught:
// SyntaxError: Cannot use import statement inside the Node.js REPL, alternatively use dynamic import: const { default: fs } = await import("fs");
// >
// [1,
// |
// .break
// >
// .say hi
// hi!
// >
// .nothing
// Invalid REPL keyword
// >
// const { v } = await Promise.resolve({ v: 5 }); v + 1
// 6
// >
// class K {}; await null
// null
// >
// new K
// K {}
// >
// v
// 5
// >
// await Promise.reject(new RangeError("no"))
// Uncaught RangeError: no
//     at REPL20:1:54
// >
// [["given.alpha","given.also"],"given.al"]
// [["given[\"also\"].deep"],"given[\"also\"].d"]
// [[],"given.risky."]
// [["given?.also?.deep"],"given?.also?.d"]
// [[],null]
// [["twice"],"twi"]
// [[],null]
// [["\"s\".toUpperCase"],"\"s\".toUp"]
// [["save","say"],"sa"]
// [["node:path","node:path/posix","node:path/win32"],"node:pat"]
// exit
