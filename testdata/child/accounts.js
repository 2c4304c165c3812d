// A server goes on counting a connection that it has sent to a fork, and closes only after it.
const { fork } = require('child_process');
const { once } = require('events');
const net = require('net');

if (process.send) {
  process.on('message', (message, socket) => process.send(socket.resume() && 'taken'));
} else (async () => {
  const child = fork(__filename);
  const server = net.createServer((socket) => child.send('take', socket)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const client = net.connect(server.address().port, '127.0.0.1');
  await once(child, 'message');
  const count = () => new Promise((resolve) => server.getConnections((err, n) => resolve(n)));
  console.log('open in the fork:', await count());
  server.close(() => { console.log('closed after the client:', client.writableEnded); child.disconnect(); });
  await count();
  client.end();
})();

// Output:
// open in the fork: 1
// closed after the client: true
