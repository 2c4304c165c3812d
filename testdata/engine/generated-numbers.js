// Numbers to text and back, Math, and sorting, on generated inputs.
const { random, below, pick, some, check } = require('./fixtures/generated');
const number = () => pick([() => (random() - 0.5) * Number(`1e${below(50) - 25}`), () => below(2000) / 1000 - 1, () => below(1e5) / 8, () => pick([0, -0, NaN, Infinity, 5e-324, 2 ** 53, 1e21])])();
check('digits', 600, () => [number(), below(22)], ([n, digits]) => [`${n}`, n.toFixed(digits), n.toExponential(digits), n.toPrecision(digits + 1)]);
check('radix', 300, () => [number() % 2 ** 53, pick([2, 16, 36, 36, 7])], ([n, radix]) => n.toString(radix));
check('read', 600, () => some(5, () => pick([...'0119.e-+ x_nb\n', 'Infinity', '00', '9007199254740993'])).join(''), (text) => [+text, parseFloat(text), parseInt(text), parseInt(text, 16)]);
check('operators', 400, () => [number(), number()], ([a, b]) => [a % b, a | 0, a >>> b, a << b, a * b, a / b, Math.round(a), Math.fround(a), Math.imul(a, b), Math.max(a, b)]);
for (const name of ['sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'sinh', 'cosh', 'tanh', 'asinh', 'acosh', 'atanh', 'exp', 'expm1', 'log', 'log1p', 'log2', 'log10', 'cbrt', 'pow', 'atan2', 'hypot']) {
  const digits = process.env.CASES ? undefined : 11; // the last bit may differ
  check(name, 60, () => [number(), number()], (args) => Math[name](...args).toExponential(digits));
}
check('sort', 200, () => [some(40, () => below(9)), below(4)], ([list, kind]) => list.toSorted([undefined, (a, b) => -(a % 3 - b % 3), (a, b) => a > b, () => -1][kind]));
check('long sort', 10, () => some(400, (_, i) => [below(20), i]), (list) => list.toSorted((a, b) => a[0] - b[0]).join());
