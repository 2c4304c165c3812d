// Inspects a nested value of 200 records, 100 times.
const { inspect } = require('util');

const records = Array.from({ length: 200 }, (_, id) => ({ id, name: `naïve ${id}`, scores: [id, id / 3, -id], seen: new Map([['at', new Date(id)]]) }));
let size = 0;
for (let i = 0; i < 100; i++) size += inspect(records, { depth: 4, maxArrayLength: null }).length;
console.log(size);
