// Trust, names, protocols, client certificates, resumption, and TLS over other streams.
const net = require('net');
const tls = require('tls');
const https = require('https');
const { once } = require('events');
const { duplexPair } = require('stream');
const keys = require('./fixtures/keys');
const { ca } = keys;

(async () => {
  const server = tls.createServer({ ...keys.server, ca, requestCert: true, rejectUnauthorized: false, ALPNProtocols: ['b', 'a'] }, (peer) => {
    peer.on('error', () => {}).once('data', (data) => peer.end(`${data} ${peer.isSessionReused() || peer.authorized} ${peer.getPeerCertificate().subject?.CN} ${peer.servername}`));
  });
  server.addContext('*.client.test', keys.client);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = { host: '127.0.0.1', port: server.address().port };
  let session;
  for (const options of [
    { ca, ALPNProtocols: ['a', 'b'] },
    { ca, ...keys.client, servername: 'a.client.test', maxVersion: 'TLSv1.2' },
    { ca, socket: net.connect(address) },
    { ca, get session() { return session; } },
    {},
    { rejectUnauthorized: false },
    { ca, servername: 'other.test' },
    { ca, ALPNProtocols: ['c'] },
    { ca, crl: keys.crl },
  ]) {
    const socket = tls.connect({ ...address, ...options }).on('session', (given) => { session = given; });
    try {
      await once(socket, 'secureConnect');
      const facts = [socket.getProtocol(), socket.alpnProtocol, socket.authorizationError, socket.isSessionReused()];
      if (!facts[3]) facts.push(socket.getPeerCertificate().subject.CN);
      socket.write('hi');
      console.log(...facts, `${await socket.toArray()}`);
    } catch (err) { console.log(err.code); }
  }

  const [near, far] = duplexPair();
  server.emit('connection', far);
  const piped = tls.connect({ socket: near, ca, servername: 'server.test' }, () => {
    const { subject, subjectaltname, issuerCertificate, nistCurve } = piped.getPeerCertificate(true);
    console.log({ ...subject }, subjectaltname, issuerCertificate.ca, nistCurve);
  });
  piped.write('early');
  console.log(`${(await once(piped, 'data'))[0]}`);
  net.connect(address).on('error', () => {}).resume().end('GET / HTTP/1.1\r\n\r\n');
  for await (const [err] of require('events').on(server, 'tlsClientError')) if (err.code === 'ERR_SSL_HTTP_REQUEST') break;
  server.close();

  const web = https.createServer(keys.server, (req, res) => req.pipe(res));
  await once(web.listen(0, '127.0.0.1'), 'listening');
  const req = https.request({ ...address, port: web.address().port, method: 'PUT', ca }).end(Buffer.alloc(3 << 20, 'x'));
  const [res] = await once(req, 'response');
  console.log(res.socket.encrypted, Buffer.concat(await res.toArray()).equals(Buffer.alloc(3 << 20, 'x')));
  web.close();
})();

// Output:
// TLSv1.3 b null false server hi false undefined false
// TLSv1.2 false null false client hi false client a.client.test
// TLSv1.3 false null false server hi false undefined false
// TLSv1.3 false null true hi true undefined false
// SELF_SIGNED_CERT_IN_CHAIN
// TLSv1.3 false SELF_SIGNED_CERT_IN_CHAIN false server hi false undefined false
// ERR_TLS_CERT_ALTNAME_INVALID
// ERR_SSL_TLSV1_ALERT_NO_APPLICATION_PROTOCOL
// CERT_REVOKED
// { O: 'gonode', CN: 'server' } DNS:server.test, DNS:*.server.test, IP Address:127.0.0.1 true P-256
// early false undefined server.test
// true true
