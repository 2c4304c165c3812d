// Each line of the fixture is something that stock goja gets wrong, with V8's answer.
const lines = require('fs').readFileSync(`${__dirname}/fixtures/faults.txt`, 'utf8').trim().split('\n');
for (const [name, source, want] of lines.map((line) => line.split(' :: '))) {
  let got;
  try { got = `${(0, eval)(source)}`; } catch (err) { got = `${err}`; }
  if (got !== want) console.log(name, 'gives', got);
}
console.log(lines.length, 'checked');

// Output:
// 55 checked
