// Code that has run often is fused. Seeded functions must give the same results, errors and side effects
// then as they do on their first call, and as on Node.
const { createHash } = require('crypto');
let seed = 7;
const random = (n) => (seed = (seed * 48271) % 2147483647) % n;
const pick = (list) => list[random(list.length)];

const values = `[0, -0, 1, -1, 2, 7, 255, 256, 2 ** 31, -(2 ** 31), 2 ** 53, 2 ** 64, 0.5, -1.5, NaN, Infinity, '', '1', 'a', 'é', 'x', true, false,
  null, undefined, 3n, [], [1, , 3], [[2]], { x: 1 }, { y: 2, x: 'b' }, Object.create({ x: 4 }), { get x() { return log.push('get'); } },
  { set x(v) { log.push('set'); } }, Object.freeze({ x: 5 }), { valueOf() { return log.push('valueOf'); } }, new Uint8Array(2), Object.create(null)]`;
const makeValues = new Function('log', `return ${values}`);
const count = makeValues().length;
const names = ['a', 'b', 'c', 'v', 'l'];
const operators = ['+', '+', '-', '*', '/', '%', '&', '|', '^', '<<', '>>', '>>>', '<', '<=', '>', '>=', '===', '!==', '==', '!=', '&&', '||', '??'];
const target = (depth) => pick([() => pick(names), () => pick(names), () => `${pick(names)}.x`, () => `${pick(names)}[${random(3)}]`,
  () => `${pick(names)}[(${expression(depth)}) & 1]`])();
function expression(depth) {
  if (depth-- <= 0) return pick([...names, ...names, '1', '0', '2.5', '"x"', 'null', 'Infinity']);
  const e = () => expression(depth);
  return pick([
    () => `(${e()} ${pick(operators)} ${e()})`, () => `(${e()} ${pick(operators)} ${e()})`, () => `(${e()} ${pick(operators)} ${e()})`,
    () => `(${pick(['!', '-', '+', '~'])}${e()})`, () => `(${e()} ? ${e()} : ${e()})`, () => `(${e()}).${pick(['x', 'length'])}`,
    () => `(${e()})[${e()}]`, () => `(typeof ${pick([e(), 'unknown'])} ${pick(['===', '!='])} '${pick(['object', 'undefined', 'number'])}')`,
    () => `(${target(depth)} ${pick(['=', '=', '+=', '|='])} ${e()})`, () => `(${target(depth)}${pick(['++', '--'])})`, () => `(++${target(depth)})`,
    () => `same(${e()}, ${e()})`, () => `Math.${pick(['floor', 'max'])}(${e()}, 1)`, () => `(${e()}).charCodeAt(${e()})`, () => `Array.isArray(${e()})`,
    () => `({ x: ${e()} })`, () => `(${e()})?.x`, e,
  ])();
}
const statement = () => pick([
  () => `${expression(2)};`, () => `${target(1)} = ${expression(2)};`, () => `if (${expression(2)}) l = ${expression(1)}; else v = ${expression(1)};`,
  () => `switch (${expression(1)}) { case 0: v = 1; case 1: break; case 'a': case 7: l = 2; break; case '': default: l = 3; }`,
])();

const describe = (v) => (typeof v === 'object' && v ? Object.keys(v).join() : Object.is(v, -0) ? '-0' : typeof v + String(v));
function outcome(f, choice) {
  const log = [], all = makeValues(log);
  try { return f((x) => x, ...choice.map((i) => all[i])).map(describe) + log; } catch (error) { return error.name + log; }
}

const hash = createHash('md5');
let differences = 0;
for (let i = 0; i < (process.env.CASES ?? 150); i++) {
  const body = `${pick(['', '"use strict";'])} var v; let l = 1; ${pick(['', '() => [a, v];', '() => l;'])}
    ${statement()} ${statement()} return [${expression(3)}, a, b, c, v, l];`;
  const make = () => new Function('same', 'a', 'b', 'c', body), hot = make();
  for (let run = 0; run < 90; run++) {
    const choice = [0, 0, 0].map(() => random(run % 3 ? 9 : count)), got = outcome(hot, choice);
    if (run >= 75 && got !== outcome(make(), choice) && differences++ < 3) console.log(body, choice, got, outcome(make(), choice));
    if (process.env.CASES) console.log(body.replace(/\s+/g, ' '), choice.join(), got);
    hash.update(got);
  }
}
console.log(differences, hash.digest('hex'));
// Output:
// 0 4d30198b8d7929de557235a2b4e85748
