// Signing and verifying with Ed25519 and P-256.
const { generateKeyPairSync, sign, verify } = require('crypto');
let valid = 0;
for (const [digest, type, options] of [[null, 'ed25519'], ['sha256', 'ec', { namedCurve: 'P-256' }]]) {
  const { publicKey, privateKey } = generateKeyPairSync(type, options);
  for (let i = 0; i < 1500; i++) valid += verify(digest, Buffer.of(i), publicKey, sign(digest, Buffer.of(i), privateKey));
}
console.log(valid);
