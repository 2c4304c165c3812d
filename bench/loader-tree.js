// Writes 1,000 small CommonJS files and 1,000 ES modules, and loads each tree.
const fs = require('fs');
const root = fs.mkdtempSync(`${require('os').tmpdir()}/bench-`);
const body = (i) => `function f(list) { return list.map((n) => n * ${i}).filter(Boolean).length; }\nclass C { m() { return f([${i}]); } }\n`;
for (let i = 0; i < 1000; i++) {
  const children = [2 * i + 1, 2 * i + 2].filter((n) => n < 1000);
  fs.writeFileSync(`${root}/${i}.cjs`, `${body(i)}exports.n = 1${children.map((n) => ` + require('./${n}.cjs').n`).join('')};`);
  fs.writeFileSync(`${root}/${i}.mjs`, `${children.map((n) => `import n${n} from './${n}.mjs';\n`).join('')}${body(i)}export default 1${children.map((n) => ` + n${n}`).join('')};`);
}
import(`${root}/0.mjs`).then((esm) => {
  console.log(esm.default, require(`${root}/0.cjs`).n);
  fs.rmSync(root, { recursive: true });
});
