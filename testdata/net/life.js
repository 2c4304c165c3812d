// The events and properties of both ends of a connection, from start to end.
const net = require('net');
const { once } = require('events');

(async () => {
  const server = net.createServer({ allowHalfOpen: true }, (peer) => {
    let text = '';
    peer.setEncoding('utf8').on('data', (chunk) => { text += chunk; });
    peer.on('end', () => { console.log('server read', text, peer.readyState); peer.end('late reply'); });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port, family } = server.address();
  const client = net.connect(port, '127.0.0.1');
  console.log(family, client.readyState, client.pending, client.remotePort);
  for (const name of ['connectionAttempt', 'connect', 'ready', 'finish', 'end']) client.on(name, () => console.log(name));
  client.write('é');
  client.end('6869', 'hex');
  console.log('written', client.bytesWritten);
  client.on('data', (data) => console.log('client read', `${data}`, client.remotePort === port));
  console.log('close', await once(client, 'close'), client.bytesRead, client.readyState);

  const second = net.createServer().listen(port, '127.0.0.1');
  const [taken] = await once(second, 'error');
  console.log(taken.message.replace(port, 'PORT'), taken.syscall);
  await server[Symbol.asyncDispose]();
  server.close((err) => console.log(err.code));

  const [refused] = await once(net.connect(port, '127.0.0.1'), 'error');
  console.log(refused.message.replace(port, 'PORT'), refused.address);
  const lookup = (_host, _options, done) => done(null, ['127.0.0.1', '127.0.0.1', '::1'].map((address) => ({ address, family: net.isIP(address) })));
  const [all] = await once(net.connect({ port, host: 'both.test', lookup }), 'error');
  console.log(all.name, all.code, all.errors.map((err) => err.address));
  for (const bad of [{}, { port: 70000 }, { port: true }, { port, localAddress: 'x' }]) {
    try { net.connect(bad); } catch (err) { console.log(err.code); }
  }
})();

// Output:
// IPv4 opening true undefined
// written 4
// connectionAttempt
// connect
// ready
// finish
// server read éhi writeOnly
// client read late reply false
// end
// close [ false ] 10 closed
// listen EADDRINUSE: address already in use 127.0.0.1:PORT listen
// ERR_SERVER_NOT_RUNNING
// connect ECONNREFUSED 127.0.0.1:PORT 127.0.0.1
// AggregateError ECONNREFUSED [ '127.0.0.1', '::1' ]
// ERR_MISSING_ARGS
// ERR_SOCKET_BAD_PORT
// ERR_INVALID_ARG_TYPE
// ERR_INVALID_IP_ADDRESS
