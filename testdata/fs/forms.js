// Each operation gives the same value or error in its synchronous, callback and promise forms.
const fs = require('fs');

const root = fs.mkdtempSync(`${process.env.TMPDIR ?? '/tmp'}/forms-`);
process.chdir(root);
process.on('exit', () => fs.rmSync(root, { recursive: true }));

const forms = [
  async (name, ...args) => fs[`${name}Sync`](...args),
  async (name, ...args) => new Promise((resolve, reject) => fs[name](...args, (err, value) => (err ? reject(err) : resolve(value)))),
  async (name, ...args) => fs.promises[name](...args),
];

async function story(call) {
  const lines = [];
  const step = async (name, args, show = (value) => value) => {
    const outcome = await call(name, ...args).then((value) => JSON.stringify(show(value)), (err) => `${err.code} ${err.syscall} ${err.path} ${err.dest}`);
    lines.push(`${name}: ${outcome}`);
  };
  await step('mkdir', ['a/b é', { recursive: true }], (first) => first.endsWith('a'));
  await step('mkdir', ['a']);
  await step('writeFile', ['a/one', 'héllo', { mode: 0o600 }]);
  await step('writeFile', ['a/one', 'x', { flag: 'wx' }]);
  await step('appendFile', ['a/one', '21', 'hex']);
  await step('readFile', ['a/one', 'utf8']);
  await step('readFile', [Buffer.from('a/none')]);
  await step('readFile', ['a\0']);
  await step('truncate', ['a/one', 3]);
  await step('utimes', ['a/one', 1.5, new Date(2000)]);
  await step('stat', ['a/one'], (s) => [s.size, s.mode & 0o777, s.isFile(), s.atimeMs, s.mtime]);
  await step('stat', ['a/one', { bigint: true }], (s) => `${s.mtimeNs} ${s.isDirectory()}`);
  await step('symlink', ['one', 'a/link']);
  await step('readlink', ['a/link']);
  await step('lstat', ['a/link'], (s) => s.isSymbolicLink());
  await step('realpath', ['a/link'], (path) => path.endsWith('/a/one'));
  await step('copyFile', ['a/one', 'a/link', fs.constants.COPYFILE_EXCL]);
  await step('rename', ['a/none', 'a/other']);
  await step('link', ['a/one', 'a/b é/two']);
  await step('cp', ['a', 'c', { recursive: true, filter: (from) => from !== 'a/link' }]);
  await step('readdir', ['c', { recursive: true }], (names) => names.sort());
  await step('readdir', ['a', { withFileTypes: true }], (all) => all.map((e) => `${e.parentPath}/${e.name} ${e.isFile()}`));
  await step('chmod', ['a/one', '644']);
  await step('access', ['a/one', fs.constants.X_OK]);
  await step('rmdir', ['a']);
  await step('rm', ['a']);
  await step('unlink', ['a/one']);
  for (const folder of ['a', 'c', 'none']) await call('rm', folder, { recursive: true, force: true });
  return lines.join('\n');
}

(async () => {
  const stories = [];
  for (const form of forms) stories.push(await story(form));
  console.log(stories[0]);
  console.log('the same:', stories[1] === stories[0], stories[2] === stories[0]);
})();

// Output:
// mkdir: true
// mkdir: EEXIST mkdir a undefined
// writeFile: undefined
// writeFile: EEXIST open a/one undefined
// appendFile: undefined
// readFile: "héllo!"
// readFile: ENOENT open a/none undefined
// readFile: ERR_INVALID_ARG_VALUE undefined undefined undefined
// truncate: undefined
// utimes: undefined
// stat: [3,384,true,1500,"1970-01-01T00:00:02.000Z"]
// stat: "2000000000 false"
// symlink: undefined
// readlink: "one"
// lstat: true
// realpath: true
// copyFile: EEXIST copyfile a/one a/link
// rename: ENOENT rename a/none a/other
// link: undefined
// cp: undefined
// readdir: ["b é","b é/two","one"]
// readdir: ["a/b é false","a/link false","a/one true"]
// chmod: undefined
// access: EACCES access a/one undefined
// rmdir: ENOTEMPTY rmdir a undefined
// rm: ERR_FS_EISDIR rm a undefined
// unlink: undefined
// the same: true true
