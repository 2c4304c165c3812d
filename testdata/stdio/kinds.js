const { spawn, spawnSync } = require('child_process');
const { once } = require('events');
const { text } = require('stream/consumers');
const fs = require('fs');

const start = (code, stdio) => spawn(process.execPath, ['-e', code], { stdio });
const count = 'let n = 0; process.stdin.on("data", (c) => n += c.length).on("end", () => console.log(process.stdin.constructor.name, n > 0))';

(async () => {
  for (const stdin of ['ignore', fs.openSync(__filename)]) process.stdout.write(await text(start(count, [stdin]).stdout));
  process.stdout.write(spawnSync(process.execPath, ['-e', count], { input: 'piped' }).stdout);

  const paused = start('process.stdin.once("data", () => setImmediate(() => process.stdin.pause()))');
  paused.stdin.write('left open');
  console.log('a paused stdin lets the program end:', await once(paused, 'exit'));

  const flood = start('for (let i = 0; i < 2000; i++) console.log("x".repeat(999))');
  console.log('nothing is lost:', (await text(flood.stdout)).length);

  const deserted = start('process.stdout.on("error", (err) => console.error(err.code)); process.stdin.resume().on("end", () => process.stdout.write("x"))');
  await once(deserted.stdout.destroy(), 'close');
  deserted.stdin.end();
  process.stdout.write(await text(deserted.stderr));
})();

// Output:
// ReadStream false
// ReadStream true
// Socket true
// a paused stdin lets the program end: [ 0, null ]
// nothing is lost: 2000000
// EPIPE
