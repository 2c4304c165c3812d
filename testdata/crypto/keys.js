const crypto = require('crypto');
const attempt = (f) => { try { f(); } catch (e) { console.log(e.name, e.code); } };
const message = Buffer.from('message');

// Keys from fixed secrets show that each encoding has Node's bytes.
for (const curve of ['prime256v1', 'secp384r1', 'secp521r1', 'secp256k1']) {
  const ecdh = crypto.createECDH(curve);
  ecdh.setPrivateKey(Buffer.alloc(32, 3));
  const point = ecdh.getPublicKey(), size = point.length >> 1;
  const [x, y, d] = [point.subarray(1, 1 + size), point.subarray(1 + size), Buffer.concat([Buffer.alloc(size - 32), Buffer.alloc(32, 3)])].map((b) => b.toString('base64url'));
  const key = crypto.createPrivateKey({ format: 'jwk', key: { kty: 'EC', crv: { 32: curve === 'secp256k1' ? curve : 'P-256', 48: 'P-384', 66: 'P-521' }[size], x, y, d } });
  const written = [key.export({ type: 'sec1', format: 'pem' }), key.export({ type: 'pkcs8', format: 'pem' }), crypto.createPublicKey(key).export({ type: 'spki', format: 'pem' }), JSON.stringify(key.export({ format: 'jwk' }))];
  console.log(key.asymmetricKeyDetails, written.map((text) => crypto.hash('md5', text).slice(0, 8)), ecdh.computeSecret(ecdh.getPublicKey(null, 'compressed')).toString('hex', 0, 8));
}
const seed = crypto.createPrivateKey({ type: 'pkcs8', format: 'der', key: Buffer.from('302e020100300506032b657004220420' + '05'.repeat(32), 'hex') });
console.log(seed.export({ format: 'jwk' }), crypto.sign(null, message, seed).toString('base64'));

for (const [type, options] of [['rsa', { modulusLength: 1024, publicExponent: 17 }], ['rsa-pss', { modulusLength: 1024, hashAlgorithm: 'sha256' }], ['ec', { namedCurve: 'P-256' }], ['ec', { namedCurve: 'secp256k1' }], ['ed25519'], ['ed448']]) {
  const { publicKey, privateKey } = crypto.generateKeyPairSync(type, options);
  const locked = privateKey.export({ type: 'pkcs8', format: 'pem', cipher: 'aes-256-cbc', passphrase: 'pässword' });
  const digest = type.startsWith('ed') ? null : 'sha256';
  const signature = crypto.sign(digest, message, { key: locked, passphrase: 'pässword', dsaEncoding: 'ieee-p1363' });
  const check = (data) => crypto.verify(digest, data, { key: publicKey, dsaEncoding: 'ieee-p1363' }, signature);
  console.log(type, publicKey.asymmetricKeyDetails, signature.length, check(message), check(Buffer.from('other')), crypto.createPublicKey(privateKey).equals(publicKey));
  attempt(() => crypto.createPrivateKey(locked));
}

const rsa = crypto.generateKeyPairSync('rsa', { modulusLength: 1024, publicKeyEncoding: { type: 'pkcs1', format: 'pem' }, privateKeyEncoding: { format: 'jwk' } });
const privateKey = crypto.createPrivateKey({ key: rsa.privateKey, format: 'jwk' });
console.log(Object.keys(rsa.privateKey).join(), String(crypto.privateDecrypt(privateKey, crypto.publicEncrypt(rsa.publicKey, message))), String(crypto.publicDecrypt(rsa.publicKey, crypto.privateEncrypt(privateKey, message))));
const signature = crypto.createSign('RSA-SHA512').update('mes').update('sage').sign(privateKey, 'hex');
console.log(crypto.createVerify('sha512').update(message).verify(rsa.publicKey, signature, 'hex'), structuredClone(privateKey).equals(privateKey));
attempt(() => crypto.publicEncrypt(rsa.publicKey, Buffer.alloc(200)));
attempt(() => crypto.createPrivateKey(rsa.publicKey));
attempt(() => crypto.createPublicKey('not a key'));
attempt(() => crypto.sign('sha256', message, crypto.createPublicKey(privateKey)));
attempt(() => privateKey.export({ type: 'sec1', format: 'pem' }));

for (const type of ['x25519', 'x448']) {
  const [a, b] = [crypto.generateKeyPairSync(type), crypto.generateKeyPairSync(type)];
  console.log(crypto.diffieHellman({ privateKey: a.privateKey, publicKey: b.publicKey }).equals(crypto.diffieHellman({ privateKey: b.privateKey, publicKey: a.publicKey })));
}

// Output:
// { namedCurve: 'prime256v1' } [ 'dce54bc6', '4a730c7b', '8d5ee94b', '19ed269f' ] 9b816e44eb87c79e
// { namedCurve: 'secp384r1' } [ '46dc79f3', 'be868f6f', 'f96ab7dd', '31701608' ] 37b89e4578662e4b
// { namedCurve: 'secp521r1' } [ 'dc8135a1', '72bb8b28', 'a960ba84', '4449d988' ] 0127fdfe6664b894
// { namedCurve: 'secp256k1' } [ '436d9fc1', '73a2e7b1', 'b91e0ee7', '4cc25229' ] 36b01e7206135a15
// {
//   crv: 'Ed25519',
//   d: 'BQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQU',
//   x: 'bnoc3Smwt4_ROvTFWY_v9O8qlxZuPKby5Pv8zYBQW_E',
//   kty: 'OKP'
// } 1QcKxByxhCuqY7aUVo0895v75WbrNLycU+qruo6n1T4Egjri0UaMtheiUL3uBcn/2y7pJEDSfBBnQ+eyl3TUAQ==
// rsa { modulusLength: 1024, publicExponent: 17n } 128 true false true
// Error ERR_OSSL_CRYPTO_INTERRUPTED_OR_CANCELLED
// rsa-pss {
//   modulusLength: 1024,
//   publicExponent: 65537n,
//   hashAlgorithm: 'sha256',
//   mgf1HashAlgorithm: 'sha256',
//   saltLength: 32
// } 128 true false true
// Error ERR_OSSL_CRYPTO_INTERRUPTED_OR_CANCELLED
// ec { namedCurve: 'prime256v1' } 64 true false true
// Error ERR_OSSL_CRYPTO_INTERRUPTED_OR_CANCELLED
// ec { namedCurve: 'secp256k1' } 64 true false true
// Error ERR_OSSL_CRYPTO_INTERRUPTED_OR_CANCELLED
// ed25519 {} 64 true false true
// Error ERR_OSSL_CRYPTO_INTERRUPTED_OR_CANCELLED
// ed448 {} 114 true false true
// Error ERR_OSSL_CRYPTO_INTERRUPTED_OR_CANCELLED
// kty,n,e,d,p,q,dp,dq,qi message message
// true true
// Error ERR_OSSL_RSA_DATA_TOO_LARGE_FOR_KEY_SIZE
// Error ERR_OSSL_UNSUPPORTED
// Error ERR_OSSL_UNSUPPORTED
// TypeError ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE
// Error ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS
// true
// true
