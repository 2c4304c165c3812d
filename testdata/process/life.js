const { spawnSync } = require('child_process');
const show = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.code, e.message); } };
const run = (code, ...flags) => {
  const { stdout, stderr, status, signal } = spawnSync(process.execPath, [...flags, '-e', code], { encoding: 'utf8' });
  console.log(status ?? signal, JSON.stringify(stdout), stderr.match(/^\w*Error.*|\w*Warning.*/m)?.[0]);
};

run('process.exitCode = 3; process.once("beforeExit", () => setImmediate(console.log, "more")); process.on("exit", console.log)');
run('process.on("exit", () => { process.exitCode = 5 }); process.exit(1); console.log("never")');
run('process.on("uncaughtException", (e, origin) => console.log(e.message, origin)); Promise.reject(new Error("x"))');
run('process.on("uncaughtException", () => { throw new TypeError("again") }); throw 1');
run('process.once("beforeExit", () => net.createServer().listen(0, "127.0.0.1", function () { this.close(); process.once("beforeExit", console.log) }))');
run('Promise.reject(new RangeError("lost"))');
run('process.emitWarning("careful", "OwnWarning")');
run('process.emitWarning("old", "DeprecationWarning")', '--no-deprecation');
run('process.once("SIGUSR2", (name) => { console.log(name); process.kill(process.pid) }); process.kill(process.pid, "SIGUSR2"); setTimeout(() => {}, 1e6)');
run('process.execve("/bin/sh", ["sh", "-c", "echo $WORD"], { WORD: "replaced" })', '--no-warnings');
run('process.argv[1] = "fixtures/main"; require("module").runMain()');
run('const b = process.binding("spawn_sync"), { spawn } = b; b.spawn = (o) => spawn({ ...o, envPairs: ["A=wrapped"] }); console.log(child_process.execSync("echo $A") + "")');
run('const copy = Object.create(process); process.constructor.call(copy); console.log("fs" in process.binding("natives"), v8.takeCoverage())');
run('\\-42', '-p');
run('Promise.resolve().then(() => 1)', '-p');

console.log(spawnSync(process.execPath, ['--v8-options']).status, Intl.Collator('generic').compare('a', 'B'));

process.env.NUMBER = 1;
show(() => [process.env.NUMBER, delete process.env.NUMBER, 'NUMBER' in process.env]);
show(() => { process.exitCode = 'x'; });
show(() => process.chdir(1));
show(() => process.kill(process.pid, 'SIGNONE'));
show(() => [process.hrtime(process.hrtime())[0], typeof process.hrtime.bigint(), Object.keys(process.cpuUsage()), Object.keys(process.memoryUsage()), String(process)]);

// Output:
// 3 "more\n3\n" undefined
// 5 "" undefined
// 0 "x unhandledRejection\n" undefined
// 7 "" TypeError: again
// 0 "0\n" undefined
// 1 "" RangeError: lost
// 0 "" OwnWarning: careful
// 0 "" undefined
// SIGTERM "SIGUSR2\n" undefined
// 0 "replaced\n" undefined
// 1 "" Error: Cannot find module 'fixtures/main'
// 0 "wrapped\n\n" undefined
// 0 "true undefined\n" undefined
// 0 "-42\n" undefined
// 0 "Promise { 1 }\n" undefined
// 0 -1
// [ '1', true, false ]
// TypeError ERR_INVALID_ARG_TYPE The "code" argument must be of type number. Received type string ('x')
// TypeError ERR_INVALID_ARG_TYPE The "directory" argument must be of type string. Received type number (1)
// TypeError ERR_UNKNOWN_SIGNAL Unknown signal: SIGNONE
// [
//   0,
//   'bigint',
//   [ 'user', 'system' ],
//   [ 'rss', 'heapTotal', 'heapUsed', 'external', 'arrayBuffers' ],
//   '[object process]'
// ]
