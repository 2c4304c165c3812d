// Compares two equal lists of 2,000 records with deepStrictEqual, 100 times.
const assert = require('assert');

const make = () => Array.from({ length: 2000 }, (_, id) => ({ id, name: 'user ' + id, roles: new Set(['a', 'b']), address: { lines: ['x', 'y'], zip: id } }));
const [actual, expected] = [make(), make()];
for (let i = 0; i < 100; i++) assert.deepStrictEqual(actual, expected);
console.log(actual.length);
