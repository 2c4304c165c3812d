// JSON on generated values, and on texts with one fault.
const { random, below, pick, some, check } = require('./fixtures/generated');
const text = () => some(4, () => pick(['a', '1', '"', '\\', '\n', '\u0001', 'é', '😀', '\ud800', '\u2028', '\x7f', '/', '__proto__'])).join('');
const value = (depth) => pick([text, () => pick([null, true, false, undefined, 0, -0, 1e21, 1e-7, NaN]), () => (random() - 0.5) * Number(`1e${below(25)}`), () => below(1e6),
  ...(depth ? [() => some(3, () => value(depth - 1)), () => Object.fromEntries(some(3, () => [text(), value(depth - 1)]))] : [])].slice(depth ? below(5) : 0))();
const broken = () => {
  const whole = JSON.stringify([value(2)], null, pick([0, 1]));
  const at = below(whole.length);
  return whole.slice(0, at) + pick(['', ...'{}[]",:-0.e\\ux\t']) + pick([whole.slice(at), whole.slice(at + 1), '']);
};
check('stringify', 400, () => [value(3), pick([undefined, 2, '\t', 'é']), pick([undefined, undefined, ['a', 1, '']])], ([v, gap, only]) => JSON.stringify(v, only, gap));
check('parse', 800, broken, (source) => JSON.stringify(JSON.parse(source)));
check('revive', 200, () => JSON.stringify([value(3)]), (source) => JSON.stringify(JSON.parse(source, (key, v, context) => (key === '1' ? undefined : context.source ?? v))));

// Output:
// stringify 741170018
// parse 839476210
// revive 824906930
