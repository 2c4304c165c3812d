const querystring = require('querystring');
const show = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.code, e.message); } };

show(() => querystring.parse('a=1&a=2&&b&=c&d=%E2%82%AC+%zz&e=%ff&__proto__=x=y'));
show(() => querystring.parse('a:1;;b:2;;c:3', ';;', ':', { maxKeys: 2 }));
show(() => querystring.parse('a+b=c', null, null, { decodeURIComponent: (text) => text.toUpperCase() }));
show(() => querystring.stringify({ 'a b': ['é', 1e21, true], none: [], o: {}, n: NaN, big: 1n }));
show(() => querystring.stringify({ a: 'b' }, ';', ':', { encodeURIComponent: (text) => `<${text}>` }));
show(() => querystring.escape('\ud800'));
querystring.escape = (text) => text + '!';
show(() => querystring.encode({ a: 'b' }));

// Output:
// [Object: null prototype] {
//   a: [ '1', '2' ],
//   b: '',
//   '': 'c',
//   d: '€ %zz',
//   e: '�',
//   ['__proto__']: 'x=y'
// }
// [Object: null prototype] { a: '1', b: '2' }
// [Object: null prototype] { 'A%20B': 'C' }
// a%20b=%C3%A9&a%20b=1e%2B21&a%20b=true&o=&n=&big=1
// <a>:<b>
// URIError ERR_INVALID_URI URI malformed
// a!=b!
