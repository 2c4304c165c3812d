const { Console } = require('console');
const { Writable } = require('stream');

console.log('%s|%d|%i|%f|%j|%o|%O|%c|%%', 'a', '0x10', 4.9, '1.5x', { a: 1 }, [1], { b: {} }, 'css', 'rest');
console.group('outer');
console.info('two\nlines', { a: 'x'.repeat(80), b: 1 });
console.groupCollapsed();
console.debug('inner');
console.groupEnd();
console.groupEnd();
console.groupEnd();
console.count(), console.count(), console.countReset(), console.count(), console.count('other');
console.dir({ a: { b: { c: {} } } }, { depth: 0 });
console.table([{ a: 1, b: '你好' }, { b: [1, 2, 3, 4], c: { x: 1, y: 2, z: 3 } }, 5]);
console.table({ row: { 2: 'x', a: 'y', 1: 'z' } }, ['a', 'none']);
console.table(new Map([['k', { v: 1 }]]));
console.table(new Set('ab').values());
console.table('no table');

let written = '';
const sink = new Writable({ write(chunk, _, done) { written += chunk; done(); } });
const own = new Console({ stdout: sink, groupIndentation: 4, colorMode: true });
const { group, error, assert, time, timeEnd, trace } = own;
group(), error(1, null), assert(false, 'no %s', 'way'), assert(true), time('t'), timeEnd('t'), trace('here');
console.log(written.replace(/[\d.]+ms/, 'Nms').split('\n').slice(0, 5).map((line) => line.replace(/\(.*\//, '(')));
console.log(own instanceof Console, console instanceof Console, String(console));

class Loud extends Console { log(text) { super.log(text.toUpperCase()); } }
new Loud(process.stdout).count('quiet');
new Console(new Writable({ write(_, __, done) { done(new Error('full')); } })).log('a failed write ends nothing');
for (const options of [{}, { stdout: sink, colorMode: 1 }, { stdout: sink, groupIndentation: -1 }]) {
  try { new Console(options); } catch (e) { console.log(e.code, e.message); }
}

// Output:
// a|16|4|1.5|{"a":1}|[ 1, [length]: 1 ]|{ b: {} }||% rest
// outer
//   two
//   lines {
//     a: 'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx',
//     b: 1
//   }
//     inner
// default: 1
// default: 2
// default: 1
// other: 1
// { a: [Object] }
// ┌─────────┬───┬──────────────────────────────┬──────────┬────────┐
// │ (index) │ a │ b                            │ c        │ Values │
// ├─────────┼───┼──────────────────────────────┼──────────┼────────┤
// │ 0       │ 1 │ '你好'                       │          │        │
// │ 1       │   │ [ 1, 2, 3, ... 1 more item ] │ [Object] │        │
// │ 2       │   │                              │          │ 5      │
// └─────────┴───┴──────────────────────────────┴──────────┴────────┘
// ┌─────────┬─────┬──────┐
// │ (index) │ a   │ none │
// ├─────────┼─────┼──────┤
// │ row     │ 'y' │      │
// └─────────┴─────┴──────┘
// ┌───────────────────┬─────┬──────────┐
// │ (iteration index) │ Key │ Values   │
// ├───────────────────┼─────┼──────────┤
// │ 0                 │ 'k' │ { v: 1 } │
// └───────────────────┴─────┴──────────┘
// ┌───────────────────┬────────┐
// │ (iteration index) │ Values │
// ├───────────────────┼────────┤
// │ 0                 │ 'a'    │
// │ 1                 │ 'b'    │
// └───────────────────┴────────┘
// no table
// [
//   '    \x1B[33m1\x1B[39m \x1B[1mnull\x1B[22m',
//   '    Assertion failed: no way',
//   '    t: Nms',
//   '    Trace: here',
//   '        at Object.<anonymous> (methods.js:24:96)'
// ]
// true true [object console]
// QUIET: 1
// ERR_CONSOLE_WRITABLE_STREAM Console expects a writable stream instance for stdout
// ERR_INVALID_ARG_VALUE The argument 'colorMode' must be one of: 'auto', true, false. Received 1
// ERR_OUT_OF_RANGE The value of "groupIndentation" is out of range. It must be >= 0 && <= 1000. Received -1
