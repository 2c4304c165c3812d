const { performance, PerformanceObserver, createHistogram, monitorEventLoopDelay } = require('perf_hooks');
const brief = (entries) => entries.map((e) => `${e.entryType} ${e.name} ${e.startTime}+${e.duration}`);

new PerformanceObserver((list, observer) => {
  console.log('observed', brief(list.getEntries()));
  observer.disconnect();
}).observe({ type: 'measure' });
performance.mark('b', { startTime: 30, detail: { n: 1 } });
performance.mark('a', { startTime: 10 });
performance.measure('between', 'a', 'b');
performance.measure('before', { end: 'b', duration: 5 });
console.log(brief(performance.getEntries()), performance.getEntriesByName('b')[0].toJSON());
performance.clearMarks('a');
try { performance.measure('lost', 'a'); } catch (e) { console.log(e.name, e.message); }
console.log(performance.eventLoopUtilization(), Math.abs(performance.timeOrigin + performance.now() - Date.now()) < 5000);

const histogram = createHistogram();
for (const value of [1, 2, 3, 4n]) histogram.record(value);
console.log(histogram.count, histogram.min, histogram.maxBigInt, histogram.mean, histogram.percentile(50));
performance.timerify(() => {}, { histogram })();
console.log(histogram.count);

const delay = monitorEventLoopDelay({ resolution: 1 });
console.log(delay.enable(), delay.enable());
const poll = setInterval(() => {
  if (delay.count === 0) return;
  clearInterval(poll);
  const { idle, active, utilization } = performance.eventLoopUtilization();
  console.log(delay.disable(), delay.min > 0, idle >= 0 && active > 0 && utilization <= 1);
}, 1);

// Output:
// [
//   'mark a 10+0',
//   'measure between 10+20',
//   'measure before 25+5',
//   'mark b 30+0'
// ] {
//   name: 'b',
//   entryType: 'mark',
//   startTime: 30,
//   duration: 0,
//   detail: { n: 1 }
// }
// SyntaxError The "a" performance mark has not been set
// { idle: 0, active: 0, utilization: 0 } true
// 4 1 4n 2.5 2
// 5
// true false
// observed [ 'measure between 10+20', 'measure before 25+5' ]
// true true true
