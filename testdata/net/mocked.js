// Mocks stand in for a connection by replacing methods of a socket and of its handle.
const http = require('http');
const net = require('net');
const tls = require('tls');
const { once } = require('events');
const { text } = require('stream/consumers');
const keys = require('../tls/fixtures/keys');

function intercept(socket, connect) {
  const patch = () => { socket._handle.connect = connect; };
  if (socket._handle) patch(); else socket.prependOnceListener('connectionAttempt', patch);
  socket._read = () => {};
  return socket;
}

function mock(socket, answer) {
  socket._writeGeneric = (several, data, encoding, done) => {
    console.log('written:', `${several ? data[0].chunk : data}`.split('\r')[0]);
    socket._writeGeneric = (...args) => args[3]();
    done();
    setImmediate(() => { socket.push(answer); socket.push(null); });
  };
  return intercept(socket, (request, address) => {
    const handle = socket._handle;
    handle.getpeername = (out) => { Object.assign(out, { address, family: 'IPv4', port: 1 }); return 0; };
    setImmediate(() => request.oncomplete(0, handle, request, true, true));
  });
}

(async () => {
  let accepted = 0;
  const echo = (peer) => { accepted++; peer.pipe(peer); };
  const plain = net.createServer(echo), secure = tls.createServer(keys.server, echo);
  const [address, secureAddress] = await Promise.all([plain, secure].map(async (server) => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return { host: '127.0.0.1', port: server.address().port };
  }));

  const [response] = await once(http.get({ ...address, createConnection: () => mock(net.connect(address), 'HTTP/1.1 200 OK\r\n\r\nmocked') }), 'response');
  console.log(await text(response));

  const client = mock(tls.connect(secureAddress), 'mocked secret');
  client.prependOnceListener('connect', () => { client._handle.start = () => {}; });
  client[Object.getOwnPropertySymbols(client).find((key) => key.description === 'connect-options')].checkServerIdentity = () => {};
  client.once('connect', () => {
    Object.assign(client._handle, { verifyError() {}, getALPNNegotiatedProtocol: () => 'mock', getCipher: () => 'none' }).onhandshakedone();
  });
  await once(client, 'secureConnect');
  console.log(client.authorized, client.alpnProtocol, client.getCipher(), client.remotePort, await text(client.end('hello')), 'accepted:', accepted);

  // To let a connection through, a mock makes a real one and hands its handle over.
  const front = intercept(net.connect(address), () => {
    const real = net.connect(address, () => {
      front._handle.close();
      Object.assign(front, { _handle: real._handle, connecting: false }).emit('connect');
    }).on('data', (data) => front.push(data));
  });
  front.write('through');
  console.log(`${await once(front, 'data')}`, front.remotePort === address.port, 'accepted:', accepted);
  await once(front.destroy(), 'close');
  plain.close();
  secure.close();
})();

// Output:
// written: GET / HTTP/1.1
// mocked
// written: hello
// true mock none 1 mocked secret accepted: 0
// through true accepted: 1
