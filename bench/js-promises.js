// A million awaits and ticks, which is nearly all the interpreter's work.
(async () => {
  let total = 0;
  for (let i = 0; i < 500000; i++) total += await i;
  (function tick(left) { return left ? process.nextTick(tick, left - 1) : console.log(total); })(500000);
})();
