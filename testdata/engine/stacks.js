// Frames have V8's names, lines and columns.
const top = (err, count = 1) => err.stack.split('\n').slice(1, count + 1).map((line) => line.replaceAll(`${__dirname}/`, '').trim()).join(' < ');
class Shop {
  constructor() { this.made = new Error(); }
  static open() { return new Error(); }
  get shut() { return new Error(); }
  sell(item) { return item.price.amount; }
}
const é = { 'odd name'() { return new Error(); }, plain: function named() { return new Error(); } };
console.log([new Shop().made, Shop.open(), new Shop().shut, é['odd name'](), é.plain(), eval('new Error()')].map((err) => top(err)).join('\n'));
console.log(top([1].map(() => new Error())[0], 2));
try { new Shop().sell({}); } catch (err) { console.log(err.message, top(err)); }
function hidden() { const o = {}; Error.captureStackTrace(o, hidden); return o; }
console.log(top((function shown() { return hidden(); })()));
(async function outer() { await (async function inner() { await 0; console.log(top(new Error(), 2)); })(); })();
