// mock.module, for both module systems.
const { spawnSync } = require('child_process');
const root = require('../esm/fixtures/tree.cjs')({
  'e.mjs': 'export const real = 1',
  'c.cjs': 'exports.real = 1',
  'user.mjs': 'export { hostname } from "os"',
  'main.mjs': `import { mock } from 'node:test';
    import { createRequire } from 'module';
    const require = createRequire(import.meta.url);
    const attempt = (f) => { try { f(); } catch (err) { console.log(err.code, err.message); } };
    const first = mock.module('./e.mjs', { namedExports: { a: 1 }, defaultExport: 2 });
    console.log({ ...await import('./e.mjs') }, await import('./e.mjs') === await import('./e.mjs'));
    attempt(() => mock.module('./e.mjs'));
    first.restore();
    console.log({ ...await import('./e.mjs') });
    mock.module('./c.cjs', { cache: true, exports: { default: { d: 1 }, b: 2 } });
    console.log(require('./c.cjs'), (await import('./c.cjs')).default, await import('./c.cjs') === await import('./c.cjs'));
    mock.module('node:os', { namedExports: { hostname: () => 'mocked' } });
    console.log((await import('./user.mjs')).hostname(), require('os'), require('os') === require('node:os'));
    mock.reset();
    console.log(require('./c.cjs'), typeof require('os').EOL);
    mock.module('./c.cjs', { defaultExport: 1, namedExports: { b: 2 } });
    attempt(() => require('./c.cjs'));
    attempt(() => mock.module(1));`,
});
const { stdout, stderr } = spawnSync(process.execPath, ['--no-warnings', '--experimental-test-module-mocks', 'main.mjs'], { cwd: root, encoding: 'utf8' });
console.log(stdout + stderr + typeof require('node:test').mock.module);

// Output:
// { a: 1, default: 2 } false
// ERR_INVALID_STATE Invalid state: Cannot mock './e.mjs'. The module is already mocked.
// { real: 1 }
// { d: 1, b: 2 } { d: 1, b: 2 } true
// mocked { hostname: [Function: hostname] } false
// { real: 1 } string
// undefined Cannot create mock because named exports cannot be applied to the provided default export.
// ERR_INVALID_ARG_TYPE The "specifier" argument must be of type string or an instance of URL. Received type number (1)
// undefined
