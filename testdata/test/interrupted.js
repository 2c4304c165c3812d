// A signal to the runner ends the files' processes too, and the run counts as failed.
const { spawn } = require('child_process');
if (process.env.NODE_TEST_CONTEXT) {
  require('node:test')('endless', () => new Promise(() => require('net').connect(+process.env.PORT, '127.0.0.1').resume()));
} else {
  const server = require('net').createServer((socket) => {
    socket.resume().on('error', () => {}).on('close', () => server.close());
    runner.kill('SIGTERM');
  });
  let runner;
  server.listen(0, '127.0.0.1', () => {
    runner = spawn(process.execPath, ['--test', __filename], { stdio: 'ignore', env: { ...process.env, PORT: server.address().port } });
    runner.on('exit', (code, signal) => console.log(code, signal));
  });
}

// Output:
// 1 null
