// Keys as other tools write them, bare keys, and PSS with unusual parameters.
const crypto = require('crypto');
const attempt = (f) => { try { return f(); } catch (e) { return e.code; } };
const read = (name) => require('fs').readFileSync(`${__dirname}/${name}`, 'utf8');
const key = crypto.createPrivateKey(read('fixtures/rsa.key')), message = Buffer.from('message');

for (const name of ['3des', 'scrypt']) {
  console.log(name, ['sécret', 'wrong'].map((passphrase) => attempt(() => crypto.createPrivateKey({ key: read(`fixtures/rsa-${name}.key`), passphrase }).equals(key)) === true));
}
console.log(crypto.createPrivateKey(read('fixtures/rsa.key').replaceAll('PRIVATE', 'RSA PRIVATE')).equals(key));
console.log(crypto.createPrivateKey({ key: key.export({ type: 'pkcs8', format: 'der' }), type: 'pkcs1', format: 'der' }).equals(key));

for (const [asymmetricKeyType, namedCurve] of [['ed25519'], ['ec', 'P-256'], ['ml-dsa-44']]) {
  for (const format of ['raw-private', 'raw-seed']) {
    console.log(asymmetricKeyType, format, attempt(() => {
      const secret = crypto.createPrivateKey({ key: Buffer.alloc(32, 1), format, asymmetricKeyType, namedCurve });
      const bare = crypto.createPublicKey(secret).export({ format: 'raw-public', type: namedCurve && 'compressed' });
      const again = crypto.createPublicKey({ key: bare, format: 'raw-public', asymmetricKeyType, namedCurve });
      return [secret.export({ format }).length, bare.toString('hex', 0, 8), again.equals(crypto.createPublicKey(secret))].join();
    }));
  }
}
console.log(attempt(() => key.export({ format: 'raw-private' })), attempt(() => key.export({ format: 'raw-public' })));

const pss = (saltLength) => ({ key, padding: crypto.constants.RSA_PKCS1_PSS_PADDING, saltLength });
const [unsalted, salted] = [0, 20].map((length) => crypto.sign('sha256', message, pss(length)));
console.log(unsalted.toString('hex', 0, 16), [unsalted, salted].flatMap((signature) => [0, 20, -2].map((length) => crypto.verify('sha256', message, pss(length), signature))).join());
const odd = crypto.generateKeyPairSync('rsa-pss', { modulusLength: 1024, hashAlgorithm: 'sha256', mgf1HashAlgorithm: 'sha1', saltLength: 9 });
console.log([message, Buffer.from('other')].map((text) => crypto.verify(null, text, odd.publicKey, crypto.sign(null, message, odd.privateKey))));

const cert = new crypto.X509Certificate(read('../tls/fixtures/server.pem'));
console.log(cert.signatureAlgorithm, cert.signatureAlgorithmOid);

// Output:
// 3des [ true, false ]
// scrypt [ true, false ]
// true
// true
// ed25519 raw-private 32,8a88e3dd7409f195,true
// ed25519 raw-seed ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS
// ec raw-private 32,026ff03b949241ce,true
// ec raw-seed ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS
// ml-dsa-44 raw-private ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS
// ml-dsa-44 raw-seed 32,5ece0a3d6c14bad1,true
// ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS ERR_INVALID_ARG_VALUE
// 46492b3cb14ff11d362ed58d3b1c711a true,false,true,false,true,true
// [ true, false ]
// ecdsa-with-SHA256 1.2.840.10045.4.3.2
