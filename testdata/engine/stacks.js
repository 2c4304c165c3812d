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
(async function outer() { await (async function inner() { await new Promise(setImmediate); console.log(top(new Error(), 2).replace(/:\d+\)$/, ')')); })(); })();

// Output:
// at new Shop (stacks.js:4:31)
// at Shop.open (stacks.js:5:26)
// at get shut (stacks.js:6:23)
// at odd name (stacks.js:9:35)
// at Object.named [as plain] (stacks.js:9:84)
// at eval (eval at <anonymous> (stacks.js:10:89), <anonymous>:1:1)
// at stacks.js:11:31 < at Array.map (<anonymous>)
// Cannot read properties of undefined (reading 'amount') at Shop.sell (stacks.js:7:34)
// at shown (stacks.js:14:44)
// at inner (stacks.js:15:108) < at async outer (stacks.js:15)
