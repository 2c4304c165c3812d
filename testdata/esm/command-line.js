// How a program of ES modules starts and ends.
const { spawnSync } = require('child_process');
const map = { version: 3, sources: ['source.ts'], sourcesContent: ['one\ntwo\nthree'], names: [], mappings: 'AAEA' };
const root = require('./fixtures/tree.cjs')({
  'order.mjs': 'process.nextTick(console.log, "tick"); queueMicrotask(() => console.log("job"))',
  'stalls.mjs': 'await new Promise(() => {})',
  'broken.mjs': '\nlet a = 1 +* 2',
  'lost.mjs': 'import "./order"',
  'first.mjs': 'await 0; globalThis.first = 1',
  'enum.ts': 'enum E { A = 2, B } class P { constructor(public e: E) {} } console.log(new P(E.B).e, E[2])',
  'mapped.js': 'console.log(new Error().stack.split("\\n")[1].split("/").pop().split(":", 2).join())\n//# sourceMappingURL=mapped.js.map',
  'mapped.js.map': map,
});
for (const args of [['order.mjs'], ['stalls.mjs'], ['broken.mjs'], ['--check', 'broken.mjs'], ['--check', 'stalls.mjs'], ['lost.mjs'], ['--import', './first.mjs', '-p', 'first'],
  ['--no-warnings', '--experimental-transform-types', 'enum.ts'], ['--enable-source-maps', 'mapped.js'], ['--input-type=module', '-e', 'console.log(typeof require)'],
  ['-e', 'import { sep } from "path"; console.log(sep)'], ['-e', 'import { sep } from "path"; const s: string = sep; console.log(s)'], ['-p', 'const n: number = 3; n'], ['-e', 'console.log(await 4)']]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8' });
  const shown = stderr.match(/\w+\.mjs:\d+\n.*\n *\^|^SyntaxError.*|ERR_MODULE_NOT_FOUND(?=\])|Did you mean.*/gm) ?? [];
  console.log(status, JSON.stringify([stdout, ...shown.slice(0, 2)]));
}

// Output:
// 0 ["job\ntick\n"]
// 13 ["","stalls.mjs:1\nawait new Promise(() => {})\n^"]
// 1 ["","broken.mjs:2\nlet a = 1 +* 2\n           ^","SyntaxError: Unexpected token '*'"]
// 1 ["","broken.mjs:2\nlet a = 1 +* 2\n           ^","SyntaxError: Unexpected token '*'"]
// 0 [""]
// 1 ["","ERR_MODULE_NOT_FOUND"]
// 0 ["1\n"]
// 0 ["3 A\n"]
// 0 ["source.ts,3\n"]
// 0 ["undefined\n"]
// 0 ["/\n"]
// 0 ["/\n"]
// 0 ["3\n"]
// 0 ["4\n"]
