// The caret stands under the name that is missing.
for (const clause of ['{x}', '{ readFile, absent as x }']) {
  const { stderr } = require('child_process').spawnSync(process.execPath, ['--input-type=module', '-e', `import ${clause} from 'fs'`], { encoding: 'utf8' });
  console.log(stderr.split('\n').slice(1, 3).join('\n'));
}

// Output:
// import {x} from 'fs'
//         ^
// import { readFile, absent as x } from 'fs'
//                    ^^^^^^
