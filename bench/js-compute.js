// Plain JavaScript: a sieve, a word count and a sort.
const composite = new Uint8Array(3e6), counts = new Map();
for (let i = 2; i < composite.length; i++) if (!composite[i]) for (let j = i * i; j < composite.length; j += i) composite[j] = 1;
for (let i = 0; i < 3e5; i++) {
  const word = `w${(i * 7919) % 50021}`;
  counts.set(word, (counts.get(word) ?? 0) + composite[i]);
}
console.log([...counts].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1)).slice(0, 3).join());
