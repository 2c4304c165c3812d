const { spawnSync } = require('child_process');
const fs = require('fs');
const { run } = require('node:test');

const cwd = fs.realpathSync(fs.mkdtempSync(require('os').tmpdir() + '/runner-'));
fs.cpSync(__dirname + '/fixtures/project', cwd, { recursive: true });
process.on('exit', () => fs.rmSync(cwd, { recursive: true }));
function gonode(keep, ...args) {
  const { stdout, status } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  console.log('$', ...args, '=>', status);
  for (const line of stdout.split('\n')) if (keep.test(line)) console.log(line.replace(/ \([\d.]+ms\)/, ''));
}
gonode(/^ *[✔✖▶﹣⚠]|^ *ℹ (?!dur)|^test at|^printed/, '--test');
gonode(/ok \d|^ *(1\.\.|failureType|expected|error: ')/, '--test-reporter=tap', 'test/kinds.js');
gonode(/^[.X]+$/, '--test', '--test-reporter=dot', '--test-name-pattern=/PASSES|call/i', '--test-skip-pattern=callback', 'test/*.js');
gonode(/^ *[✔✖]|Snapshot|snapshot file$/, '--test-update-snapshots', 'only.js');
console.log(fs.readFileSync(cwd + '/only.js.snapshot', 'utf8'));
gonode(/^ *[✔✖]/, '--test', '--test-only', '--test-isolation=none', 'only.js');

run({ files: ['test/kinds.js'], cwd, testNamePatterns: ['fails'] })
  .on('test:fail', ({ name, nesting, details: { error } }) => console.log(name, nesting, error.failureType, error.cause.actual))
  .on('test:summary', ({ file, success, counts }) => file || console.log(success, counts.failed))
  .resume();

// Output:
// $ --test => 1
// printed
// ✖ exits.test.js
// ▶ suite
//   ✔ passes
//   ℹ suite > passes
//   ✖ fails
//   ﹣ is skipped # SKIP
//   ⚠ is to do # TODO
// ✖ suite
// ✔ hooks
// ℹ suite,passes,passes,fails,fails,is to do,is to do,suite
// ✔ callback
// ▶ concurrent
//   ✔ waits
//   ✔ releases
// ✔ concurrent
// ✖ times out
// ✖ throws later
// ✖ plan
// ▶ broken setup
//   ✖ is cancelled
// ✖ broken setup
// ℹ tests 14
// ℹ suites 2
// ℹ pass 6
// ℹ fail 4
// ℹ cancelled 2
// ℹ skipped 1
// ℹ todo 1
// ✖ failing tests:
// test at exits.test.js:1:1
// ✖ exits.test.js
// test at test/kinds.js:8:3
// ✖ fails
// test at test/kinds.js:10:6
// ⚠ is to do # TODO
// test at test/kinds.js:18:1
// ✖ times out
// test at test/kinds.js:22:1
// ✖ throws later
// test at test/kinds.js:23:1
// ✖ plan
// test at test/kinds.js:24:79
// ✖ is cancelled
// test at test/kinds.js:24:1
// ✖ broken setup
// $ --test-reporter=tap test/kinds.js => 1
//     ok 1 - passes
//     not ok 2 - fails
//       failureType: 'testCodeFailure'
//       expected: 2
//     ok 3 - is skipped # SKIP
//     not ok 4 - is to do # TODO
//       failureType: 'testCodeFailure'
//       error: 'not yet'
//     1..4
// not ok 1 - suite
//   failureType: 'subtestsFailed'
//   error: '1 subtest failed'
// ok 2 - hooks
// ok 3 - callback
//     ok 1 - waits
//     ok 2 - releases
//     1..2
// ok 4 - concurrent
// not ok 5 - times out
//   failureType: 'testTimeoutFailure'
//   error: 'test timed out after 1ms'
// not ok 6 - throws later
//   failureType: 'uncaughtException'
//   error: 'later'
// not ok 7 - plan
//   failureType: 'testCodeFailure'
//   error: 'plan expected 2 assertions but received 1'
//     not ok 1 - is cancelled
//       failureType: 'cancelledByParent'
//       error: 'test did not finish before its parent and was cancelled'
//     1..1
// not ok 8 - broken setup
//   failureType: 'hookFailed'
//   error: 'setup'
// 1..8
// $ --test --test-reporter=dot --test-name-pattern=/PASSES|call/i --test-skip-pattern=callback test/*.js => 0
// ..
// $ --test-update-snapshots only.js => 0
//   ✔ chosen
// ✔ group
// exports[`group > chosen 1`] = `
// {
//   "text": "\`\${a}\`\\\\"
// }
// `;
//
// $ --test --test-only --test-isolation=none only.js => 0
//   ✔ chosen
// ✔ group
// fails 1 testCodeFailure 1
// suite 0 subtestsFailed undefined
// false 1
