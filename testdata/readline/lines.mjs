import readline from 'node:readline';
import { createInterface, Readline } from 'node:readline/promises';
import { PassThrough, Readable } from 'node:stream';

const euro = Buffer.from('€\u2028');
const chunks = ['one\r', '\ntwo\rthree\n\n', euro.subarray(0, 2), euro.subarray(2, 4), euro.subarray(4), 'last'].map((chunk) => Buffer.from(chunk));
console.log(await Array.fromAsync(readline.createInterface({ input: Readable.from(chunks), crlfDelay: Infinity })));

const input = new PassThrough(), output = new PassThrough({ encoding: 'utf8' });
const asking = createInterface({ input, output });
setImmediate(() => input.write('Ada\n'));
console.log(await asking.question('Name? '), [output.read()]);
const controller = new AbortController();
const abandoned = asking.question('Age? ', { signal: controller.signal });
controller.abort();
console.log(await abandoned.catch((e) => e.name));
asking.close();
console.log(await asking.question('More? ').catch((e) => e.code));

output.read();
readline.cursorTo(output, 1, 2), readline.moveCursor(output, -1, 3), readline.clearLine(output, -1);
await new Readline(output).clearLine(0).rollback().cursorTo(4).clearScreenDown().commit();
console.log([output.read()]);

// Output:
// [ 'one', 'two', 'three', '', '€', 'last' ]
// Ada [ 'Name? ' ]
// AbortError
// ERR_USE_AFTER_CLOSE
// [ '\x1B[3;2H\x1B[1D\x1B[3B\x1B[1K\x1B[5G\x1B[0J' ]
