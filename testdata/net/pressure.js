// A reader that has paused makes the writer wait, and then gets every byte. A reset is an error.
const net = require('net');
const { once } = require('events');

(async () => {
  const server = net.createServer({ pauseOnConnect: true });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const connect = async (options) => {
    const client = net.connect({ port: server.address().port, host: '127.0.0.1', ...options });
    const [[peer]] = await Promise.all([once(server, 'connection'), once(client, 'connect')]);
    return [client, peer];
  };

  let [client, peer] = await connect();
  console.log(client.write(Buffer.alloc(32 << 20, 'ab')), client.writableNeedDrain);
  client.once('drain', () => client.end('!'));
  let length = 0, last;
  for await (const chunk of peer) [length, last] = [length + chunk.length, chunk.at(-1)];
  console.log(length, last);

  [client, peer] = await connect();
  console.log(client.setTypeOfService(16).getTypeOfService());
  await once(client.setTimeout(5), 'timeout');
  peer.resetAndDestroy();
  console.log((await once(client, 'error'))[0].message, client.destroyed);

  const pieces = [];
  [client, peer] = await connect({ onread: { buffer: Buffer.alloc(4), callback: (n, buffer) => pieces.push(buffer.toString('utf8', 0, n)) } });
  peer.resume().end('0123456789');
  await once(client, 'close');
  console.log(pieces);
  server.close();

  const list = new net.BlockList();
  list.addSubnet('10.1.0.0', 16);
  console.log(list.rules, list.check('10.1.9.9'), list.check('::ffff:10.1.0.1', 'ipv6'), list.check('10.2.0.0'));
  console.log(net.SocketAddress.parse('[::1]:80').toJSON(), net.SocketAddress.parse('a.test:80'));
})();

// Output:
// false true
// 33554433 33
// 16
// read ECONNRESET true
// [ '0123', '4567', '89' ]
// [ 'Subnet: IPv4 10.1.0.0/16' ] true true false
// { address: '::1', port: 0, family: 'ipv6', flowlabel: 0 } undefined
