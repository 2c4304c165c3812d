const util = require('util');
const show = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.code, e.message); } };

const options = { force: { type: 'boolean', short: 'f' }, out: { type: 'string', short: 'o', multiple: true }, color: { type: 'boolean', default: true } };
show(() => util.parseArgs({ options, args: ['-fofile', '--out=a', 'b', '--no-color', '--', '-c'], allowPositionals: true, allowNegative: true, tokens: true }));
show(() => util.parseArgs({ args: ['--a=1', '-bc', 'd'], strict: false }));
for (const args of [['--what'], ['-o'], ['--force=1'], ['-o', '-f'], ['stray']]) show(() => util.parseArgs({ options, args }));

const styled = (format, text) => JSON.stringify(util.styleText(format, text, { validateStream: false }));
show(() => [styled(['bold', 'red'], 'a\x1b[22mb\x1b[39mc'), styled('#f80', 'x'), util.styleText('red', 'no terminal'), util.stripVTControlCharacters('\x1b[1ma\x1b]8;;x\x07')]);
const type = new util.MIMEType('Text/HTML; Charset="utf-8"; bad; a="b c"');
type.params.set('n', '1'), type.params.delete('charset'), type.subtype = 'Plain';
show(() => [String(type), type.essence, [...type.params]]);
show(() => new util.MIMEType('text/ht ml'));
show(() => util.parseEnv('\ufeffB=2 # note\r\nexport A="x\\ny"\nC=`\n`'.slice(1)));
show(() => [util.diff('abc', 'axc'), util.diff(['a'], [])]);
show(() => [util.getSystemErrorName(-2), util.getSystemErrorMessage(-2), util.getSystemErrorMap().get(-2), util.toUSVString('\ud800'), util.convertProcessSignalToExitCode('SIGINT')]);
show(function caller() { const [{ functionName, lineNumber, scriptName }] = util.getCallSites(1); return [functionName, lineNumber, scriptName === __filename]; });
for (const value of [new Map().keys(), async function* () {}, Object(1n), new SharedArrayBuffer(1), new Proxy({}, {}), Buffer.alloc(1), new RangeError()]) {
  console.log(Object.keys(util.types).filter((test) => util.types[test](value)).sort().join(' '));
}

function Parent() {}
function Child() {}
util.inherits(Child, Parent);
console.log(new Child() instanceof Parent, Child.super_ === Parent, util.debuglog('off').enabled);
process.on('warning', (warning) => console.log(warning.name, warning.code, warning.message));
const old = util.deprecate((n) => n + 1, 'it is old', 'OLD1');
console.log(old(1), old(2), old.length);

(async () => {
  const halve = util.promisify(function halve(n, done) { done(n % 2 && new Error('odd'), n / 2); });
  console.log(halve.name, await halve(4), await halve(3).catch((e) => e.message), await util.promisify(setTimeout)(1, 'slept'));
  const source = util.transferableAbortController(), copy = structuredClone(source.signal, { transfer: [source.signal] });
  const alive = setInterval(() => {}, 1e6);
  source.abort({ why: 1 });
  await util.aborted(copy, {}).then(() => clearInterval(alive));
  console.log(copy.reason);
  const controller = new AbortController();
  util.aborted(controller.signal, {}).then(() => console.log('aborted'));
  util.callbackify(async () => { throw null; })((error) => { console.log(error.code, error.reason); controller.abort(); });
})();

// Output:
// {
//   values: [Object: null prototype] {
//     force: true,
//     out: [ 'file', 'a' ],
//     color: false
//   },
//   positionals: [ 'b', '-c' ],
//   tokens: [
//     {
//       kind: 'option',
//       name: 'force',
//       rawName: '-f',
//       index: 0,
//       value: undefined,
//       inlineValue: undefined
//     },
//     {
//       kind: 'option',
//       name: 'out',
//       rawName: '-o',
//       index: 0,
//       value: 'file',
//       inlineValue: true
//     },
//     {
//       kind: 'option',
//       name: 'out',
//       rawName: '--out',
//       index: 1,
//       value: 'a',
//       inlineValue: true
//     },
//     { kind: 'positional', index: 2, value: 'b' },
//     {
//       kind: 'option',
//       name: 'color',
//       rawName: '--no-color',
//       index: 3,
//       value: undefined,
//       inlineValue: undefined
//     },
//     { kind: 'option-terminator', index: 4 },
//     { kind: 'positional', index: 5, value: '-c' }
//   ]
// }
// {
//   values: [Object: null prototype] { a: '1', b: true, c: true },
//   positionals: [ 'd' ]
// }
// TypeError ERR_PARSE_ARGS_UNKNOWN_OPTION Unknown option '--what'
// TypeError ERR_PARSE_ARGS_INVALID_OPTION_VALUE Option '-o, --out <value>' argument missing
// TypeError ERR_PARSE_ARGS_INVALID_OPTION_VALUE Option '-f, --force' does not take an argument
// TypeError ERR_PARSE_ARGS_INVALID_OPTION_VALUE Option '-o' argument is ambiguous.
// Did you forget to specify the option argument for '-o'?
// To specify an option argument starting with a dash use '--out=-XYZ' or '-o-XYZ'.
// TypeError ERR_PARSE_ARGS_UNEXPECTED_POSITIONAL Unexpected argument 'stray'. This command does not take positional arguments
// [
//   '"\\u001b[1m\\u001b[31ma\\u001b[22m\\u001b[1mb\\u001b[31mc\\u001b[39m\\u001b[22m"',
//   '"\\u001b[38;2;255;136;0mx\\u001b[39m"',
//   'no terminal',
//   'a'
// ]
// [
//   'text/plain;a="b c";n=1',
//   'text/plain',
//   [ [ 'a', 'b c' ], [ 'n', '1' ] ]
// ]
// TypeError ERR_INVALID_MIME_SYNTAX The MIME syntax for a subtype in "text/ht ml" is invalid at 2
// { A: 'x\ny', B: '2', C: '\n' }
// [ [ [ 0, 'a' ], [ 1, 'b' ], [ -1, 'x' ], [ 0, 'c' ] ], [ [ 1, 'a' ] ] ]
// [
//   'ENOENT',
//   'no such file or directory',
//   [ 'ENOENT', 'no such file or directory' ],
//   '�',
//   130
// ]
// [ 'caller', 18, true ]
// isMapIterator
// isAsyncFunction isGeneratorFunction
// isBigIntObject isBoxedPrimitive
// isAnyArrayBuffer isSharedArrayBuffer
// isProxy
// isArrayBufferView isTypedArray isUint8Array
// isNativeError
// true true false
// 2 3 1
// DeprecationWarning OLD1 it is old
// halve 2 odd slept
// { why: 1 }
// ERR_FALSY_VALUE_REJECTION null
// aborted
