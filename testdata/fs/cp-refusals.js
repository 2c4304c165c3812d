// cpSync words its refusals otherwise than cp does.
const fs = require('fs');
const root = require('../esm/fixtures/tree.cjs')({ 'd/a': '', f: '' });
const back = process.cwd();
process.chdir(root);
for (const args of [['f', 'f'], ['d', 'e'], ['d', 'f', { recursive: true }], ['f', 'd'], ['f', 'd/a', { force: false, errorOnExist: true }]]) {
  try { fs.cpSync(...args); } catch (err) { console.log(err.name, err.code, err.message); }
}
process.chdir(back);

// Output:
// Error ERR_FS_CP_EINVAL src and dest cannot be the same f
// Error ERR_FS_EISDIR Recursive option not enabled, cannot copy a directory: d/
// Error ERR_FS_CP_DIR_TO_NON_DIR Cannot overwrite non-directory f with directory d
// Error ERR_FS_CP_NON_DIR_TO_DIR Cannot overwrite directory d with non-directory f
// SystemError ERR_FS_CP_EEXIST Target already exists: cp returned EEXIST (d/a already exists) d/a
