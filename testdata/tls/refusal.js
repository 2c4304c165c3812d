// A server whose certificate the client refuses hears of a broken handshake, and not of a connection.
const tls = require('tls'), read = (name) => require('fs').readFileSync(`${__dirname}/fixtures/${name}`);
const server = tls.createServer({ key: read('server.key'), cert: read('server.pem') }, () => console.log('connected'));
server.on('tlsClientError', (err) => server.close(() => console.log('server', err.code))).listen(0, '127.0.0.1', () => {
  tls.connect({ host: '127.0.0.1', port: server.address().port }).on('error', (err) => console.log('client', err.code));
});
try { tls.createSecureContext({ key: read('client.key'), cert: read('server.pem') }); } catch (err) { console.log(err.message); }
try { tls.createSecureContext({ key: 'none' }); } catch (err) { console.log(err.reason); }

// Output:
// error:05800074:x509 certificate routines::key values mismatch
// unsupported
// client UNABLE_TO_VERIFY_LEAF_SIGNATURE
// server ECONNRESET
