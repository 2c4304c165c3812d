// Writing 400 small packages into node_modules, and requiring them all.
const fs = require('fs'), path = require('path');
const root = fs.mkdtempSync(path.join(require('os').tmpdir(), 'bench-'));
const body = Array.from({ length: 20 }, (_, i) => `exports.f${i} = function (a, b = ${i}) { return [a, b].map((x) => x * 2).join('-'); };`).join('\n');
for (let i = 0; i < 400; i++) {
  const dir = path.join(root, 'node_modules', `p${i}`);
  fs.mkdirSync(dir, { recursive: true });
  fs.writeFileSync(`${dir}/package.json`, JSON.stringify({ name: `p${i}`, exports: './main.js' }));
  fs.writeFileSync(`${dir}/main.js`, `${body}\nexports.count = 1${[2 * i + 1, 2 * i + 2].filter((n) => n < 400).map((n) => ` + require('p${n}').count`).join('')};`);
}
console.log(require(path.join(root, 'node_modules/p0/main.js')).count);
fs.rmSync(root, { recursive: true });
