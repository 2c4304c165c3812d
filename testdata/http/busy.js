// With many connections ready at once, answers keep their order, and none is lost to a sudden end.
const { spawn } = require('child_process');
const { once } = require('events');
const http = require('http');
const net = require('net');
const count = 10;
const ten = (f) => Promise.all(Array.from({ length: count }, (_, i) => f(i)));

async function order() {
  const server = http.createServer((request, response) => response.end(request.url.slice(1))).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const sockets = await ten(async () => {
    const socket = net.connect(server.address().port, '127.0.0.1');
    await once(socket, 'connect');
    socket.write('GET /first HTTP/1.1\r\nHost: a\r\n\r\n');
    await once(socket, 'data');
    return socket;
  });
  for (let turn = 0; turn < 3; turn++) await new Promise(setImmediate);
  const answers = [];
  await ten(async (i) => {
    sockets[i].write(`GET /${i} HTTP/1.1\r\nHost: a\r\n\r\n`);
    answers.push(String(await once(sockets[i], 'data')).at(-1));
    sockets[i].end();
  });
  console.log(answers.join(' '));
  server.close();
}

// The server is kept busy until all the requests are there, so that one poll finds them.
const doomed = (ending) => `
  let connections = 0, answers = 0;
  require('net').createServer((socket) => {
    socket.on('data', () => socket.write('answer', () => { if (++answers === ${count}) ${ending}; }));
    if (++connections === ${count}) setImmediate(() => { console.log('full'); require('fs').readFileSync(0); });
  }).listen(0, '127.0.0.1', function () { console.log(this.address().port); });`;

async function suddenEnd(ending) {
  const child = spawn(process.execPath, ['-e', doomed(ending)]);
  const port = Number(String(await once(child.stdout, 'data')));
  const sockets = Array.from({ length: count }, () => net.connect(port, '127.0.0.1'));
  await once(child.stdout, 'data');
  await ten((i) => new Promise((written) => sockets[i].write('?', written)));
  child.stdin.end();
  const answers = await ten((i) => sockets[i].toArray());
  console.log(ending, answers.filter((chunks) => chunks.join('') === 'answer').length);
}

order().then(async () => {
  for (const ending of ['process.exit()', 'throw 1', 'process.kill(process.pid, "SIGKILL")']) await suddenEnd(ending);
});

// Output:
// 0 1 2 3 4 5 6 7 8 9
// process.exit() 10
// throw 1 10
// process.kill(process.pid, "SIGKILL") 10
