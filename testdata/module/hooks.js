// registerHooks, and the steps of require that tools patch.
const Module = require('module');
const root = require('../esm/fixtures/tree.cjs')({ 'package.json': {}, 'a.js': 'module.exports = "WORD"', 'b.mjs': 'export default "WORD"', 'c.upper': 'quiet', 'd.js': 'exports.d = extra' });
const hooks = Module.registerHooks({
  resolve: (specifier, context, next) => (specifier === 'virtual' ? { url: 'virtual:thing', shortCircuit: true } : next(specifier.replace('~', root.replace(/[%#]/g, context.conditions.includes('import') ? encodeURIComponent : '$&')))),
  load(url, context, next) {
    if (url === 'virtual:thing') return { format: 'commonjs', source: 'exports.made = true', shortCircuit: true };
    const loaded = next(url, context);
    return { ...loaded, source: `${loaded.source}`.replace('WORD', `hooked ${url.slice(-3)}`) };
  },
});
(async () => {
  console.log(require('~/a.js'), require('virtual'), (await import('~/b.mjs')).default, typeof require('os').EOL);
  hooks.deregister();
  const lazy = Module.registerHooks({ resolve: () => ({ url: 'node:fs' }) });
  try { require('x'); } catch (err) { console.log(err.code); }
  lazy.deregister();

  const { _resolveFilename: resolve, _load: load } = Module;
  Module._resolveFilename = (request, ...rest) => resolve(request.replace('@', root), ...rest);
  Module._load = (request, ...rest) => (request === 'mock' ? 'mocked' : load(request, ...rest));
  require.extensions['.upper'] = (module, filename) => module._compile(`module.exports = "${require('fs').readFileSync(filename, 'utf8').toUpperCase()}"`, filename);
  Module.wrapper[0] += 'const extra = 1;';
  console.log(require('mock'), require('@/c'), require('@/d'));

  const os = await import('os');
  require('os').hostname = () => 'patched';
  Module.syncBuiltinESMExports();
  console.log(os.hostname(), Module.isBuiltin('node:fs'), Module.isBuiltin('test'), Module.builtinModules.includes('fs/promises'), Module.findPackageJSON('./a.js', `${root}/d.js`) === `${root}/package.json`);
  console.log(eval(Module.stripTypeScriptTypes('const n: number = 6; n!')));
  const map = new Module.SourceMap({ version: 3, sources: ['in.js'], names: ['f'], mappings: 'AAAA,IAEEA;AACA' });
  console.log(map.findEntry(0, 6), map.findOrigin(1, 7), map.payload.sources);
})();

// Output:
// hooked .js { made: true } hooked mjs string
// ERR_INVALID_RETURN_PROPERTY_VALUE
// mocked QUIET { d: 1 }
// patched true false true true
// 6
// {
//   generatedLine: 0,
//   generatedColumn: 4,
//   originalSource: 'in.js',
//   originalLine: 2,
//   originalColumn: 2,
//   name: 'f'
// } { name: 'f', fileName: 'in.js', lineNumber: 3, columnNumber: 5 } [ 'in.js' ]
