// Datagrams in both directions, unconnected and connected, and the errors of each state.
const dgram = require('dgram');
const { once } = require('events');
const code = (f) => { try { f(); } catch (err) { console.log(err.code); } };

(async () => {
  const server = dgram.createSocket('udp4', (message, from) => server.send([`${from.size}:`, message], from.port, from.address));
  await once(server.bind(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const client = dgram.createSocket('udp4');
  code(() => client.remoteAddress());
  client.send('hello world', 6, 5, port, '127.0.0.1', (err, size) => console.log(err, size));
  console.log(`${(await once(client, 'message'))[0]}`);
  client.connect(port, '127.0.0.1');
  await once(client, 'connect');
  client.send('');
  console.log(`${(await once(client, 'message'))[0]}`, client.remoteAddress().port === port, client.setTTL(9));
  code(() => client.send('x', 0, 1, port));
  code(() => client.send('x', 2, 1));
  code(() => client.setTTL(0));
  code(() => client.bind(0));
  console.log((await new Promise((done) => client.send(Buffer.alloc(70000), done))).code);
  client.close();
  code(() => client.address());
  await server[Symbol.asyncDispose]();
})();

// Output:
// ERR_SOCKET_DGRAM_NOT_CONNECTED
// null 5
// 5:world
// 0: true 9
// ERR_SOCKET_DGRAM_IS_CONNECTED
// ERR_BUFFER_OUT_OF_BOUNDS
// EINVAL
// ERR_SOCKET_ALREADY_BOUND
// EMSGSIZE
// ERR_SOCKET_DGRAM_NOT_RUNNING
