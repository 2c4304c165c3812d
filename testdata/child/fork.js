const { fork } = require('child_process');
const { once } = require('events');
const net = require('net');
const { text } = require('stream/consumers');

if (process.send) {
  process.on('message', (message, handle) => {
    if (message === 'socket') handle.end('served by the fork');
    else if (message === 'server') handle.once('connection', (socket) => { socket.end('accepted by the fork'); handle.close(); }) && process.send('listening');
    else process.send(message);
  });
} else (async () => {
  const child = fork(__filename);
  child.send({ text: 'é\n'.repeat(200000), when: new Date(0) });
  const [echo] = await once(child, 'message');
  console.log(echo.text.length, echo.when);

  const server = net.createServer((socket) => child.send('socket', socket)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  console.log(await text(net.connect(port, '127.0.0.1')));
  child.send('server', server);
  await once(child, 'message');
  server.close();
  console.log(await text(net.connect(port, '127.0.0.1')));

  child.disconnect();
  child.send('late', (err) => console.log(err.code, child.connected));
  console.log(await once(child, 'exit'));

  const advanced = fork(__filename, { serialization: 'advanced' });
  advanced.send(new Map([[1n, Buffer.from('hi')]]));
  console.log((await once(advanced, 'message'))[0]);
  advanced.disconnect();
})();

// Output:
// 400000 1970-01-01T00:00:00.000Z
// served by the fork
// accepted by the fork
// ERR_IPC_CHANNEL_CLOSED false
// [ 0, null ]
// Map(1) { 1n => <Buffer 68 69> }
