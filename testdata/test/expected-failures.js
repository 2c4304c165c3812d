// An expected failure must be the one that was expected.
const { spawnSync } = require('child_process');
const source = `const { test } = require('node:test');
  for (const expectFailure of [true, 'why', /boom/, /other/, TypeError, RangeError, { code: 'A' }, { code: 'B' }, { label: 'known', match: /boom/ }]) {
    test('t', { expectFailure }, () => { throw Object.assign(new TypeError('boom'), { code: 'A' }); });
  }`;
const { stdout, status } = spawnSync(process.execPath, ['--test-reporter=tap', '-e', source], { encoding: 'utf8' });
console.log(stdout.match(/^(not )?ok.*/gm).join('\n'), status);

// Output:
// ok 1 - t # EXPECTED FAILURE
// ok 2 - t # EXPECTED FAILURE why
// ok 3 - t # EXPECTED FAILURE
// not ok 4 - t # EXPECTED FAILURE
// ok 5 - t # EXPECTED FAILURE
// not ok 6 - t # EXPECTED FAILURE
// ok 7 - t # EXPECTED FAILURE
// not ok 8 - t # EXPECTED FAILURE
// ok 9 - t # EXPECTED FAILURE known 1
