// %s uses the toString of Node's own classes, and inspects those of the language.
const { format } = require('util');

console.log(format('%s %s %s', Buffer.from('text'), new URL('http://a.test/'), new URLSearchParams('a=1')));
console.log(format('%s %s %s %s', new Map([[1, 2]]), [1, [2]], Promise.resolve(1), new Uint8Array(1)));

// Output:
// text http://a.test/ a=1
// Map(1) { 1 => 2 } [ 1, [Array] ] Promise { 1 } 0
