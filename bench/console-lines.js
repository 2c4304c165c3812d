// Formats 60,000 log lines with console.log, into a stream that counts them.
const { Console } = require('console');
const { Writable } = require('stream');

let size = 0;
const log = new Console(new Writable({ decodeStrings: false, write(line, _, done) { size += line.length; done(); } }));
for (let i = 0; i < 60000; i++) log.log('request %d took %dms', i, i % 97, { path: '/items/' + i, ok: i % 3 > 0, tags: ['a', 'é'] });
console.log(size);
