// Plain JavaScript: searches a graph of 50,000 nodes breadth first and sorts the result, 10 times.
const size = 50000;
let sum = 0;
for (let round = 0; round < 10; round++) {
  const depths = new Map([[round, 0]]);
  for (const queue = [round]; queue.length > 0;) {
    const node = queue.shift();
    for (const next of [(node * 3 + 1) % size, (node + 7) % size]) {
      if (!depths.has(next)) queue.push(next) && depths.set(next, depths.get(node) + 1);
    }
  }
  sum += [...depths.keys()].sort((a, b) => depths.get(b) - depths.get(a) || a - b)[0];
}
console.log(sum);
