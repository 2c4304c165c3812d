// Things that tools do to their runtime.
const { spawnSync } = require('child_process');
const fs = require('fs');
const Module = require('module');
const root = require('../esm/fixtures/tree.cjs')({
  'moved.js': '', 'zone.env': 'TZ=Asia/Tokyo',
  'setup.mjs': 'export async function globalSetup() { await 0; process.env.MADE = "up"; } export const globalTeardown = () => console.log("down")',
  'a.test.js': 'require("node:test")(process.env.MADE, { todo: "" }, () => { throw 1; })',
});
require('v8').setFlagsFromString('--expose_gc');
console.log(typeof require('vm').runInNewContext('gc'), typeof gc);

setImmediate(() => {
  require.resolve(`${root}/moved`);
  fs.renameSync(`${root}/moved.js`, `${root}/moved.json`);
  for (const key of Object.keys(Module._pathCache)) if (key.includes('moved')) delete Module._pathCache[key];
  console.log(require.resolve(`${root}/moved`).slice(root.length));
});

for (const value of [new URL('a:b'), new URLSearchParams(), new Headers(), new Response(), new FormData(), new Request('http://localhost')]) {
  try { structuredClone({ value }); } catch (err) { console.log(value.constructor.name, err.name); }
}

const run = (...args) => spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8', env: {} });
console.log(run('--env-file=zone.env', '-p', 'new Date(0).getHours()').stdout.trim());
const { status, stdout } = run('--test', '--test-reporter=tap', '--test-global-setup=./setup.mjs');
console.log(status, stdout.match(/^(not ok .*|down)/gm).sort());
const limit = spawnSync('sh', ['-c', 'ulimit -Sn 100; exec "$@"', 'sh', process.execPath, '-p', 'child_process.execSync("ulimit -n") > 100'], { encoding: 'utf8' });
console.log(limit.stdout.trim());

// Output:
// function undefined
// URL DataCloneError
// URLSearchParams DataCloneError
// Headers DataCloneError
// Response DataCloneError
// FormData DataCloneError
// Request DataCloneError
// 9
// 0 [ 'down', 'not ok 1 - up # TODO' ]
// true
// /moved.json
