// What a process says of itself, and what it frees at the end.
const { spawn, spawnSync } = require('child_process');
const fs = require('fs');
const directory = require('../esm/fixtures/tree.cjs')({});
process.removeAllListeners('warning');
for (const name of ['INT', 'HUP']) {
  const code = `process.kill(process.pid, 'SIG${name}'); setTimeout(() => {}, 5000)`;
  console.log(spawnSync('sh', ['-c', `trap '' ${name}; exec "$@"`, 'sh', process.execPath, '-e', code]).signal);
}

const child = spawn('true', { stdio: 'ignore' });
fs.stat('.', () => {});
console.log(process._getActiveHandles().includes(child), process._getActiveRequests().map((request) => request.constructor.name));

const { header, javascriptStack } = process.report.getReport(new Error('mine'));
console.log(header.trigger, header.processId === process.pid, header.platform === process.platform, javascriptStack.message);
Object.assign(process.report, { directory, excludeEnv: true });
const saved = JSON.parse(fs.readFileSync(`${directory}/${process.report.writeReport('r.json')}`));
console.log(saved.header.filename, saved.environmentVariables, saved.javascriptStack.message);

globalThis.kept = [{ a: 1 }, { b: 2 }];
process.finalization.register(kept[0], console.log);
process.finalization.registerBeforeExit(kept[0], console.log);
process.finalization.register(kept[1], console.log);
process.finalization.unregister(kept[1]);

// Output:
// SIGINT
// SIGHUP
// true [ 'FSReqCallback' ]
// GetReport true true Error: mine
// r.json undefined Error [ERR_SYNTHETIC]: JavaScript Callstack
// { a: 1 } beforeExit
// { a: 1 } exit
