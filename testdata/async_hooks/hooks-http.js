// State that hooks hand on follows each request, though its socket is an earlier one's; and a hook's error ends the program.
const { createHook, executionAsyncResource } = require('async_hooks'), http = require('http');
const hook = createHook({ init(id, type, trigger, resource) { resource.state = executionAsyncResource().state; } }).enable();
const server = http.createServer((req, res) => res.end()).listen(0, '127.0.0.1', () => ask(1));
function ask(n) {
  executionAsyncResource().state = n;
  const req = http.get({ host: '127.0.0.1', port: server.address().port }, (res) => {
    console.log(executionAsyncResource().state, req.reusedSocket);
    res.resume().on('end', () => setImmediate(() => (n < 3 ? ask(n + 1) : server.close(fail))));
  });
}
function fail() {
  hook.disable();
  const source = 'process.on("uncaughtException", () => {}); async_hooks.createHook({ before() { throw null } }).enable(); setImmediate(console.log, "ran")';
  const { status, stdout } = require('child_process').spawnSync(process.execPath, ['-e', source]);
  console.log(status, stdout.length);
}

// Output:
// 1 false
// 2 true
// 3 true
// 1 0
