// Splits 20,000 log lines into fields with a regular expression, and rewrites them, 10 times.
const log = Array.from({ length: 20000 }, (_, i) => `10.0.${i % 256}.7 [05/Mar/2024:14:07] "GET /items/${i}?q=caf%C3%A9 HTTP/1.1" ${200 + i % 3} ${i * 7}`).join('\n');
let sum = 0;
for (let i = 0; i < 10; i++) {
  for (const [, , , status] of log.matchAll(/^(\S+) \[[^\]]+\] "\w+ (\S+)[^"]*" (\d+)/gm)) sum += +status;
  sum += log.replace(/%[0-9A-F]{2}/g, '_').length;
}
console.log(sum);
