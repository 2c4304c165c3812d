// A timer, a file, a hash on the thread pool, and an HTTPS request to a server of its own.
import { pbkdf2 } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import https from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import identity from './fixtures/localhost.json' with { type: 'json' };

console.log(await setTimeout(10, 'timers: 10 ms have passed'));

const folder = await mkdtemp(join(tmpdir(), 'tour-'));
await writeFile(join(folder, 'password'), 'correct horse');
const password = await readFile(join(folder, 'password'), 'utf8');
await rm(folder, { recursive: true });
console.log('fs: read back', password);

const key = await promisify(pbkdf2)(password, 'salt', 100000, 16, 'sha512');
console.log('pbkdf2:', key.toString('hex'));

const server = https.createServer(identity, (request, response) => response.end(`hello over ${request.socket.getProtocol()}`));
await once(server.listen(0, '127.0.0.1'), 'listening');
const [response] = await once(https.get({ host: '127.0.0.1', port: server.address().port, ca: identity.cert, agent: false }), 'response');
console.log('https:', await text(response));
server.close();

// Output:
// timers: 10 ms have passed
// fs: read back correct horse
// pbkdf2: a5ae9b6d51525496a9cf2f1395e52feb
// https: hello over TLSv1.3
