// Small tables pass through thousands of orders of their keys, and always list them as a Map would.
let seed = 1, agreed = 0;
const random = (n) => (seed = seed * 48271 % 2147483647) % n;
for (let round = 0; round < 200; round++) {
  const table = {}, model = new Map();
  for (let step = 0; step < 50; step++) {
    const key = 'k' + random(10);
    if (model.delete(key)) delete table[key];
    else model.set(key, table[key] = step);
    if (String(Object.entries(table)) === String([...model])) agreed++;
  }
}
console.log(agreed);

// Output:
// 10000
