// Queries against a name server of our own.
const dgram = require('dgram');
const dns = require('dns');
const { once } = require('events');

const name = (text) => [...text.split('.').flatMap((label) => [label.length, ...Buffer.from(label)]), 0];
const records = { 1: [[10, 0, 0, 1], [10, 0, 0, 2]], 15: [[0, 5, ...name('mail.a.test')]], 16: [[1, 97, 2, 98, 99]], 33: [[0, 1, 0, 2, 0, 80, ...name('s.a.test')]] };
const server = dgram.createSocket('udp4', (query, from) => {
  const end = query.indexOf(0, 12) + 5, type = query.readUInt16BE(end - 4), missing = query.includes('missing');
  const answers = missing ? [] : records[type] ?? [];
  const head = [query[0], query[1], 0x81, missing ? 0x83 : 0x80, 0, 1, 0, answers.length, 0, 0, 0, 0];
  const body = answers.flatMap((data) => [0xc0, 12, 0, type, 0, 1, 0, 0, 0, 60, 0, data.length, ...data]);
  server.send(Buffer.from([...head, ...query.subarray(12, end), ...body]), from.port, from.address);
});

(async () => {
  await once(server.bind(0, '127.0.0.1'), 'listening');
  const resolver = new dns.promises.Resolver();
  resolver.setServers([`127.0.0.1:${server.address().port}`]);
  console.log(await resolver.resolve4('a.test'), await resolver.resolve4('a.test', { ttl: true }));
  console.log(await resolver.resolveMx('a.test'), await resolver.resolve('a.test', 'TXT'), await resolver.resolveSrv('a.test'));
  for (const host of ['missing.test', 'a.test']) await resolver.resolve6(host).catch((err) => console.log(err.message, err.hostname));
  const cancelled = resolver.resolve4('a.test');
  resolver.cancel();
  await cancelled.catch((err) => console.log(err.code));
  server.close();
  console.log(await dns.promises.lookup('::1'), await dns.promises.lookup('127.0.0.1', { all: true }));
  try { resolver.setServers(['nonsense']); } catch (err) { console.log(err.code); }
})();

// Output:
// [ '10.0.0.1', '10.0.0.2' ] [ { address: '10.0.0.1', ttl: 60 }, { address: '10.0.0.2', ttl: 60 } ]
// [ { exchange: 'mail.a.test', priority: 5, type: 'MX' } ] [ [ 'a', 'bc' ] ] [ { name: 's.a.test', port: 80, priority: 1, weight: 2, type: 'SRV' } ]
// queryAaaa ENOTFOUND missing.test missing.test
// queryAaaa ENODATA a.test a.test
// ECANCELLED
// { address: '::1', family: 6 } [ { address: '127.0.0.1', family: 4 } ]
// ERR_INVALID_IP_ADDRESS
