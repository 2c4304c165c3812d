const fs = require('fs');
const { once } = require('events');

const root = fs.mkdtempSync(`${process.env.TMPDIR ?? '/tmp'}/log-`);
process.on('exit', () => fs.rmSync(root, { recursive: true }));

(async () => {
  for (const sync of [false, true]) {
    const dest = `${root}/${sync}/log`;
    const log = new fs.Utf8Stream({ dest, sync, mkdir: true, minLength: 8, maxLength: 20 });
    log.on('drop', (text) => console.log('dropped', text.length));
    await once(log, 'ready');
    log.write('one ');
    console.log(JSON.stringify(fs.readFileSync(dest, 'utf8')));
    log.write('x'.repeat(30));
    await new Promise((resolve) => log.flush(resolve));
    fs.renameSync(dest, `${dest}.old`);
    log.reopen();
    log.write('twö');
    log.end();
    await once(log, 'close');
    console.log(fs.readFileSync(`${dest}.old`, 'utf8'), fs.readFileSync(dest, 'utf8'));
  }
})();

// Output:
// ""
// dropped 30
// one  twö
// ""
// dropped 30
// one  twö
