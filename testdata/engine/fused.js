// Instructions that are fused give what goja's own do, for every kind of operand.
const { pick, some, below, check } = require('./fixtures/generated');
const values = ['0', '1', '-1', '255', '256', '31', '33', '2 ** 31', '-(2 ** 31)', '2 ** 32 + 5', '2 ** 53 - 1', '1 - 2 ** 53', '1.5', '-0', 'NaN', '"1"', '"é"', '""', 'null', 'undefined', 'true', '[7, , 9]'];
const operators = ['+', '-', '&', '|', '^', '<<', '>>', '>>>', '<', '<=', '>', '>=', '===', '!=='];
const forms = ['return a # b', 'let c = a; return (() => c # b)()', 'return [a][0] # b', 'return a # [b][0]', 'if (a # b) return 1; return 2', 'var n = 0; do n++; while (n < 3 && a # b); return n',
  'return (b ? a : b) # b', 'a++; return a', 'return a?.[b]', 'return a && a.length', 'var unset; return [unset # a, arguments[2], missing # a]'];
check('operators', 1500, () => [pick(forms).replaceAll('#', pick(operators)), pick(values), pick(values)],
  ([body, a, b]) => `${new Function('a', 'b', 'missing', body)(...eval(`[${a}, ${b}]`))}`);
check('switch', 400, () => [some(9, (_, i) => `case ${pick(['0', '1', '2', '300', '"1"', '"é"', '""', '0', '1', '2', '300', 'null', 'two', '1.5'])}: log += ${i}; ${pick(['', 'break;'])}`)
  .toSpliced(below(9), 0, pick(['', 'default: log += "d";', 'case -1: let scoped;'])).join(''), pick(values)],
([cases, v]) => new Function('v', `let log = ''; const two = 2; switch (v) { ${cases} } return log`)(eval(v)));
check('arrays', 60, () => some(60, () => [pick(['push', 'unshift', 'unshift', 'shift', 'pop', 'splice']), ...some(4, () => below(300) - 100)]), (steps) => {
  const list = Array.from({ length: 200 }, (_, i) => i);
  return [steps.map(([method, ...args]) => list[method](...args)), list];
});
check('delete', 60, () => some(150, () => [below(3), pick(['k', '']) + below(60)]), (steps) => {
  const o = Object.fromEntries(Array.from({ length: 50 }, (_, i) => [`k${i}`, i]));
  for (const [kind, key] of steps) if (kind) delete o[key]; else o[key] = Object.keys(o).length;
  return o;
});
check('append', 20, () => some(300, () => [below(4), pick(['a', 'bc', 'd'.repeat(99), 'e'.repeat(1100)])]), (steps) => {
  const texts = ['', ''];
  const kept = steps.map(([kind, piece]) => { const text = texts[kind % 2] + piece; if (kind < 3) texts[kind % 2] = text; return text.at(-2) && text; });
  return kept.map((text) => text && text.length + text.slice(-3));
});
try { (() => { early.a; let early; })(); } catch (err) { console.log(err.message); }

// Output:
// operators 206590502
// switch 945676417
// arrays 530029521
// delete 800221702
// append 201320561
// Cannot access 'early' before initialization
