// A build tool's scan: lists a folder of 200 small files 100 times, and stats and reads each synchronously.
const { mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } = require('fs');
const { join } = require('path');
const folder = mkdtempSync(join(require('os').tmpdir(), 'scan-'));
for (let i = 0; i < 200; i++) writeFileSync(join(folder, `part-${i}.txt`), `line ${i}\n`.repeat(1 + i));
let total = 0;
for (let pass = 0; pass < 100; pass++) {
  for (const file of readdirSync(folder).map((name) => join(folder, name))) total += statSync(file).size + readFileSync(file, 'utf8').indexOf('\n');
}
rmSync(folder, { recursive: true });
console.log(total);
