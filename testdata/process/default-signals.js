// A signal with no listener ends the process quietly, also after it has had one.
const { spawnSync } = require('child_process');
for (const signal of ['SIGQUIT', 'SIGABRT', 'SIGUSR2', 'SIGALRM']) {
  const code = `const raise = () => process.kill(process.pid, '${signal}');
    process.once('${signal}', () => { console.log('heard'); raise(); });
    setInterval(() => {}, 1000);
    raise();`;
  const child = spawnSync('sh', ['-c', 'ulimit -c 0; exec "$@"', 'sh', process.execPath, '-e', code], { encoding: 'utf8' });
  console.log(child.signal, child.stdout.trim(), child.stderr.length);
}

// Output:
// SIGQUIT heard 0
// SIGABRT heard 0
// SIGUSR2 heard 0
// SIGALRM heard 0
