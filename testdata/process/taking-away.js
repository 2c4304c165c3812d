// Flags: --disable-proto=throw --disallow-code-generation-from-strings --no-experimental-global-navigator
for (const f of [() => ({}).__proto__, () => eval('1'), () => new Function(), () => typeof navigator, () => require('vm').runInThisContext('1')]) {
  try { console.log(f()); } catch (err) { console.log(err.name, err.code); }
}
const run = (...args) => require('child_process').spawnSync(process.execPath, args, { encoding: 'utf8' });
console.log(run('--disable-proto=delete', '-p', '"__proto__" in {}').stdout.trim(), run('--tls-min-v1.3', '--tls-max-v1.2', '-e', '').status);
console.log(run('--trace-exit', '-e', 'process.exit(3)').stderr.split('\n')[0].replace(/\d+/, ''));

// Output:
// Error ERR_PROTO_ACCESS
// EvalError undefined
// EvalError undefined
// undefined
// 1
// false 9
// (node:) WARNING: Exited the environment with code 3
