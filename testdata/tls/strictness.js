// Two places where Go's libraries and OpenSSL differ by default.
const tls = require('tls');
const { once } = require('events');
const { X509Certificate } = require('crypto');
const keys = require('./fixtures/keys');

const negativeSerial = `-----BEGIN CERTIFICATE-----
MIIBWTCCAQCgAwIBAgIB+zAKBggqhkjOPQQDAjAMMQowCAYDVQQDDAFhMB4XDTI3
MDEwNDE1NDgxOFoXDTI3MDIwMzE1NDgxOFowDDEKMAgGA1UEAwwBYTBZMBMGByqG
SM49AgEGCCqGSM49AwEHA0IABFqMIp8UgcMFFyozR5IPp/qGHQmhqOmuAZ6GNyO9
6u+/zaDNor7gBVGA+9WhUX+mUpZh9yidlojbS1lbMDtSGy+jUzBRMB0GA1UdDgQW
BBS+LDUX6Kv5gvBUR/siG0vaPvJAxjAfBgNVHSMEGDAWgBS+LDUX6Kv5gvBUR/si
G0vaPvJAxjAPBgNVHRMBAf8EBTADAQH/MAoGCCqGSM49BAMCA0cAMEQCIGtT+sSF
697KTT/uDRIzUNLOvIT/6kMpH/DVgHbohL7AAiBczm1F5YmUReS8HxWR1a03iy8M
hHLrxxiik29y71obOA==
-----END CERTIFICATE-----`;
tls.createSecureContext({ ca: negativeSerial });
console.log(new X509Certificate(negativeSerial).subject);

const server = tls.createServer({ ...keys.server, ALPNProtocols: ['h2'] }).listen(0, '127.0.0.1', async () => {
  const client = tls.connect({ host: '127.0.0.1', port: server.address().port, ca: keys.ca, ALPNProtocols: ['http/1.1'] }, () => client.destroy(new Error('let in')));
  console.log((await once(client, 'error'))[0].code);
  server.close();
});

// Output:
// CN=a
// ERR_SSL_TLSV1_ALERT_NO_APPLICATION_PROTOCOL
