const { spawn, exec, execFile, spawnSync, execSync, execFileSync } = require('child_process');
const { once } = require('events');
const { promisify } = require('util');
const { text } = require('stream/consumers');

const brief = (err) => [err.code, err.signal, err.killed, err.status, `${err.stdout}`];
const thrown = (f) => { try { return f(); } catch (err) { return brief(err); } };

(async () => {
  const cat = spawn('cat', [], { stdio: ['pipe', 'pipe', 'ignore', 'pipe'] });
  const events = [];
  for (const name of ['spawn', 'exit', 'close']) cat.on(name, (...args) => events.push(`${name}(${args})`));
  cat.stdin.end('x'.repeat(1 << 20));
  const [output] = await Promise.all([text(cat.stdout), once(cat, 'close')]);
  console.log(output.length, events, cat.stdio.map(Boolean));

  const first = spawn('printf', ['b\\na\\n']);
  console.log(await text(spawn('sort', { stdio: [first.stdout] }).stdout));

  const missing = spawn('no-such-program', ['arg']);
  const [err] = await once(missing, 'error');
  console.log(err.message, err.spawnargs, missing.pid, missing.exitCode);

  const sleeper = spawn('sleep', ['60'], { timeout: 1, killSignal: 'SIGKILL' });
  console.log(await once(sleeper, 'exit'), sleeper.killed, sleeper.kill());

  console.log(await promisify(exec)('echo "$A" $PWD; echo oops >&2', { env: { A: 'é' }, cwd: '/' }));
  console.log(await promisify(exec)('echo partial; exit 3').catch(brief));
  console.log(await promisify(execFile)('yes', { maxBuffer: 5 }).catch(brief));
  console.log(await promisify(execFile)('sleep', ['60'], { signal: AbortSignal.abort() }).catch(brief));

  const { pid, ...result } = spawnSync('tr', ['a-z', 'A-Z'], { input: 'shout', encoding: 'utf8' });
  console.log(pid > 0, result);
  console.log(spawnSync('sleep', ['60'], { timeout: 1 }).error.code, spawnSync('yes').error.code, spawnSync('no-such-program').error.message);
  console.log(thrown(() => execSync('echo out; exit 2')), thrown(() => execFileSync('echo', ['a\0'])));
})();

// Output:
// 1048576 [ 'spawn()', 'exit(0,)', 'close(0,)' ] [ true, true, false, true ]
// a
// b
//
// spawn no-such-program ENOENT [ 'arg' ] undefined -2
// [ null, 'SIGKILL' ] true false
// { stdout: 'é /\n', stderr: 'oops\n' }
// [ 3, null, false, undefined, 'partial\n' ]
// [
//   'ERR_CHILD_PROCESS_STDIO_MAXBUFFER',
//   undefined,
//   undefined,
//   undefined,
//   'y\ny\ny'
// ]
// [ 'ABORT_ERR', undefined, undefined, undefined, '' ]
// true {
//   status: 0,
//   signal: null,
//   output: [ null, 'SHOUT', '' ],
//   stdout: 'SHOUT',
//   stderr: ''
// }
// ETIMEDOUT ENOBUFS spawnSync no-such-program ENOENT
// [ undefined, null, undefined, 2, 'out\n' ] [
//   'ERR_INVALID_ARG_VALUE',
//   undefined,
//   undefined,
//   undefined,
//   'undefined'
// ]
