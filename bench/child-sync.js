// Short children, run one after another with spawnSync.
const { spawnSync } = require('child_process');

let bytes = 0;
for (let i = 0; i < 200; i++) bytes += spawnSync('cat', { input: `line ${i}\n` }).stdout.length;
console.log(bytes);
