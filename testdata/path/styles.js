const path = require('path');
const show = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.code, e.message); } };

for (const style of [path.posix, require('path/win32')]) {
  for (const text of ['', '..', '/a//b/../c.tar.gz/', 'C:dir\\.hidden', '\\\\host\\share\\x\\..', './a/../../b.']) {
    console.log(JSON.stringify([style.normalize(text), style.dirname(text), style.basename(text, '.gz'), style.extname(text), style.isAbsolute(text),
      style.join('/x', text), style.resolve('D:/base', '/y', text.replace('C:', '')), Object.values(style.parse(text))]));
  }
  show(() => [style.relative('/a/B/c', '/a/b/d'), style.format({ root: '/', name: 'n', ext: 'x' }), style.toNamespacedPath('C:\\a'), style.matchesGlob('a\\b.js', '*/*.{js,ts}')]);
}
show(() => [path.resolve('x') === process.cwd() + '/x', path.win32.posix === path]);
show(() => path.join('a', 1));
show(() => path.resolve(null, 'a'));

// Output:
// [".",".","","",false,"/x","/y",["","","","",""]]
// ["..",".","..","",false,"/","/",["","","..","",".."]]
// ["/a/c.tar.gz/","/a//b/..","c.tar",".gz",true,"/x/a/c.tar.gz/","/a/c.tar.gz",["/","/a//b/..","c.tar.gz",".gz","c.tar"]]
// ["C:dir\\.hidden",".","C:dir\\.hidden",".hidden",false,"/x/C:dir\\.hidden","/y/dir\\.hidden",["","","C:dir\\.hidden",".hidden","C:dir\\"]]
// ["\\\\host\\share\\x\\..",".","\\\\host\\share\\x\\..",".",false,"/x/\\\\host\\share\\x\\..","/y/\\\\host\\share\\x\\..",["","","\\\\host\\share\\x\\..",".","\\\\host\\share\\x\\."]]
// ["../b.","./a/../..","b.",".",false,"/b.","/b.",["","./a/../..","b.",".","b"]]
// [ '../../b/d', '/n.x', 'C:\\a', false ]
// [".",".","","",false,"\\x","D:\\y",["","","","",""]]
// ["..",".","..","",false,"\\","D:\\",["","","..","",".."]]
// ["\\a\\c.tar.gz\\","/a//b/..","c.tar",".gz",true,"\\x\\a\\c.tar.gz\\","D:\\a\\c.tar.gz",["/","/a//b/..","c.tar.gz",".gz","c.tar"]]
// ["C:dir\\.hidden","C:dir",".hidden","",false,"\\x\\C:dir\\.hidden","D:\\y\\dir\\.hidden",["C:","C:dir",".hidden","",".hidden"]]
// ["\\\\host\\share\\","\\\\host\\share\\x","..","",true,"\\x\\host\\share","\\\\host\\share\\",["\\\\host\\share\\","\\\\host\\share\\x","..","",".."]]
// ["..\\b.","./a/../..","b.",".",false,"\\b.","D:\\b.",["","./a/../..","b.",".","b"]]
// [ '..\\d', '/n.x', '\\\\?\\C:\\a', true ]
// [ true, true ]
// TypeError ERR_INVALID_ARG_TYPE The "path" argument must be of type string. Received type number (1)
// TypeError ERR_INVALID_ARG_TYPE The "paths[0]" argument must be of type string. Received null
