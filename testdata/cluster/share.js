// Two workers share a TCP port, in turn, and a UDP port. Then they are let go.
const cluster = require('cluster');
const dgram = require('dgram');
const net = require('net');
const { once } = require('events');

if (cluster.isWorker) {
  const udp = dgram.createSocket('udp4', (_, from) => udp.send(process.env.WORD, from.port, from.address));
  net.createServer((socket) => socket.end(`${cluster.worker.id}`)).listen(0, '127.0.0.1', () => udp.bind(0, '127.0.0.1'));
} else (async () => {
  const ports = {};
  for (let i = 0; i < 2; i++) {
    const worker = cluster.fork({ WORD: 'pong' });
    for await (const [{ addressType, address, port }] of require('events').on(worker, 'listening')) {
      console.log(worker.id, worker.state, addressType, address, (ports[addressType] ??= port) === port);
      if (addressType === 'udp4') break;
    }
  }
  const ids = new Set();
  while (ids.size < 2) ids.add(`${await net.connect(ports[4], '127.0.0.1').toArray()}`);
  const client = dgram.createSocket('udp4');
  client.send('ping', ports.udp4, '127.0.0.1');
  console.log([...ids].sort(), `${(await once(client, 'message'))[0]}`);
  client.close();

  const [first, second] = Object.values(cluster.workers);
  first.kill();
  console.log(await once(first, 'exit'), first.exitedAfterDisconnect, first.isDead());
  cluster.disconnect();
  console.log(await once(second, 'exit'), second.exitedAfterDisconnect, second.isConnected());
})();

// Output:
// 1 listening 4 127.0.0.1 true
// 1 listening udp4 127.0.0.1 true
// 2 listening 4 127.0.0.1 true
// 2 listening udp4 127.0.0.1 true
// [ '1', '2' ] pong
// [ null, 'SIGTERM' ] false true
// [ 0, null ] true false
