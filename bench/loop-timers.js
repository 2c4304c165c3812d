// Half a million timeouts, most of which are cleared, and a chain of immediates.
let fired = 0;
for (let i = 0; i < 500000; i++) {
  const timer = setTimeout(() => fired++, 1 + i % 7);
  if (i % 4) clearTimeout(timer);
}
(function turn(left) { if (left) setImmediate(turn, left - 1); })(100000);
process.on('exit', () => console.log(fired));
