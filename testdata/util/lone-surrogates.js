// Half of a surrogate pair survives formatting, and joins the other half if that comes next.
const util = require('util');
const { Writable } = require('stream');
const show = (text) => console.log(JSON.stringify(text));

show(util.format('a\ud83d%s', '\ude00\ude00', '한\ud800'));
show(util.format('%s%s', '\ud83d', '\ude00'));
show(util.format('%s %j', { toString: () => '\udfff' }, '\ud800', Symbol('\udc00')));
show(util.inspect({ a: { [util.inspect.custom]: () => '\ud83d\n!' }, [Symbol('\ud83d')]: '\ud83d' }));
show(util.inspect({ b: { [util.inspect.custom]: (_, options) => options.stylize('\ud83d', 'string') }, a: 1 }, { colors: true, sorted: true }));
show(util.inspect(Array(7).fill({ [util.inspect.custom]: () => '\ud83d' })));
show(util.inspect(Object.assign(new Error(), { stack: 'Error: \udc00' })));

const out = new Writable({ decodeStrings: false, write: (text, _, done) => done(show(text)) });
new console.Console(out).log('\ud83d', 1);
console.log('%s%s|%s', '\ud83d', '\ude00', '\ud83d');

// Output:
// "a😀\ude00 한\ud800"
// "😀"
// "\udfff \"\\ud800\" Symbol(\udc00)"
// "{\n  a: \ud83d\n  !,\n  Symbol(\\ud83d): '\\ud83d'\n}"
// "{ a: \u001b[33m1\u001b[39m, b: \u001b[32m\ud83d\u001b[39m }"
// "[\n  \ud83d, \ud83d, \ud83d, \ud83d,\n  \ud83d, \ud83d, \ud83d\n]"
// "[Error: \udc00]"
// "\ud83d 1\n"
// 😀|�
