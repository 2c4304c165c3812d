// module.register and --loader: asynchronous hooks, in another thread.
const { spawnSync } = require('child_process');
const root = require('../esm/fixtures/tree.cjs')({
  'text.mjs': `import { readFile } from 'fs/promises';
    import { isMainThread } from 'worker_threads';
    let word = 'plain';
    export async function initialize(data) { if (data) { word = data.word; data.port.postMessage(isMainThread); } }
    export const resolve = (specifier, context, next) => next(specifier.replace('~', './'));
    export async function load(url, context, next) {
      if (!url.endsWith('.txt')) return next(url);
      return { format: 'module', shortCircuit: true, source: (await readFile(new URL(url), 'utf8')).replace('WORD', word) };
    }`,
  'upper.txt': `export async function load(url, context, next) {
      const loaded = await next(url, context);
      return url.endsWith('b.mjs') ? { ...loaded, source: loaded.source.toString().replace('quiet', 'LOUD WORD') } : loaded;
    }`,
  'a.txt': 'console.log("WORD")',
  'b.mjs': 'console.log("quiet")',
  'c.cjs': 'console.log(require.main === module)',
  'node_modules/p/package.json': { exports: { mine: './mine.js', default: './usual.js' } },
  'node_modules/p/mine.js': 'console.log("mine")',
  'data.mjs': `import { register } from 'module';
    import { once } from 'events';
    const { port1, port2 } = new MessageChannel();
    register('./text.mjs', { parentURL: import.meta.url, data: { word: 'given', port: port2 }, transferList: [port2] });
    console.log(await once(port1, 'message'), import.meta.resolve('~a.txt').endsWith('/a.txt'));
    await import('~a.txt');
    await import('~gone.js').catch((err) => console.log(err.code));`,
});
const hook = (code) => ['--loader', `data:text/javascript,${code}`];
for (const args of [
  ['data.mjs'],
  ['--loader', './text.mjs', 'a.txt'],
  ['--loader', './text.mjs', 'c.cjs'],
  ['--loader', './text.mjs', '--experimental-loader', '~upper.txt', 'b.mjs'],
  ['--import', 'data:text/javascript,import { register } from "module"; import url from "url"; register("./text.mjs", url.pathToFileURL("./"))', 'a.txt'],
  [...hook('export const resolve = (s, c, next) => next(s, { conditions: [...c.conditions, "mine"] })'), '-e', 'import("p")'],
  [...hook('export const resolve = (url) => ({ url })'), 'b.mjs'],
  [...hook('export const load = () => 1'), 'b.mjs'],
  [...hook('export const load = () => { throw Object.assign(new RangeError(), { code: "ERR_MINE" }) }'), 'b.mjs'],
  [...hook('export const load = () => new Promise(() => {})'), 'b.mjs'],
  [...hook('export const load = () => process.exit(42)'), 'b.mjs'],
  ['--loader', './gone.mjs', 'b.mjs'],
]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--no-warnings', ...args], { cwd: root, encoding: 'utf8' });
  console.log(status % 13 /* a hook that never answers may be an unsettled await */, JSON.stringify(stdout), stderr.match(/code: '(\w+)'/)?.[1]);
}

// Output:
// 0 "[ false ] true\ngiven\nERR_MODULE_NOT_FOUND\n" undefined
// 0 "plain\n" undefined
// 0 "true\n" undefined
// 0 "LOUD plain\n" undefined
// 0 "plain\n" undefined
// 0 "mine\n" undefined
// 1 "" ERR_LOADER_CHAIN_INCOMPLETE
// 1 "" ERR_INVALID_RETURN_VALUE
// 1 "" ERR_MINE
// 0 "" undefined
// 3 "" undefined
// 1 "" ERR_MODULE_NOT_FOUND
