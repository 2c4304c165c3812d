// Joins, resolves and takes apart 200,000 paths.
const path = require('path');

let size = 0;
for (let i = 0; i < 200000; i++) {
  const file = path.join('/srv/app', 'src', '../lib', `module-${i}.js`);
  size += path.relative('/srv/app/test', file).length + path.resolve('/dist', path.basename(file)).length + path.parse(file).name.length;
}
console.log(size);
