// A child gets the descriptors that it is given, and not those that its parent inherited.
const { spawnSync } = require('child_process');
const inner = `for (const stdio of [['ignore', 1, 'ignore'], ['ignore', 1, 'ignore', 3]]) {
  child_process.spawnSync('sh', ['-c', '(true >&3) && echo open || echo closed'], { stdio });
}`;
console.log(`${spawnSync(process.execPath, ['-e', inner], { stdio: ['ignore', 'pipe', 'pipe', 'pipe'] }).stdout}`.trim());

// Output:
// closed
// open
