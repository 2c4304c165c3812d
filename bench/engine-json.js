// Writes and reads a list of 2,000 records as JSON, 100 times.
const orders = Array.from({ length: 2000 }, (_, id) => ({ id, customer: `customer ${id}`, total: id * 1.37, paid: id % 3 > 0, lines: [{ sku: `s-${id}`, count: 2 }] }));
let size = 0;
for (let i = 0; i < 100; i++) size += JSON.parse(JSON.stringify(orders)).length;
console.log(size);
