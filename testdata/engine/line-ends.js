// Every kind of line end counts once, in stacks and in syntax errors.
const vm = require('vm');
for (const end of ['\n', '\r', '\r\n', '\u2028', '\u2029', '\r\r\n', '\n\r']) {
  const run = (...lines) => {
    try { vm.runInThisContext(lines.join(end), 'f.js'); } catch (err) { return err.stack.split('\n'); }
  };
  const thrown = run('// a', '/* b', '*/ `c', '`;', '  (function f() { throw new Error() })()', '');
  console.log(escape(end), thrown.find((line) => line.includes('at f ')).trim(), run('1;', '2;', 'let let x', '').slice(0, 2));
}

// Output:
// %0A at f (f.js:5:25) [ 'f.js:3', 'let let x' ]
// %0D at f (f.js:5:25) [ 'f.js:3', 'let let x' ]
// %0D%0A at f (f.js:5:25) [ 'f.js:3', 'let let x' ]
// %u2028 at f (f.js:5:25) [ 'f.js:3', 'let let x' ]
// %u2029 at f (f.js:5:25) [ 'f.js:3', 'let let x' ]
// %0D%0D%0A at f (f.js:9:25) [ 'f.js:5', 'let let x' ]
// %0A%0D at f (f.js:9:25) [ 'f.js:5', 'let let x' ]
