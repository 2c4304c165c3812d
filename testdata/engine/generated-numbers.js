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

// Output:
// digits 770019325
// radix 419475093
// read 685476567
// operators 454613713
// sin 770502376
// cos 523931790
// tan 690938309
// asin 904881363
// acos 248853644
// atan 28512515
// sinh 895284995
// cosh 687538229
// tanh 743355844
// asinh 386032319
// acosh 297277676
// atanh 452372180
// exp 13040500
// expm1 309241076
// log 40603137
// log1p 662816475
// log2 624977700
// log10 985541492
// cbrt 563874089
// pow 19105740
// atan2 1950722
// hypot 199506409
// sort 167101674
// long sort 291417518
