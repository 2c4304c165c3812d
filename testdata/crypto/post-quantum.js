// ML-DSA, ML-KEM and Argon2.
const crypto = require('crypto');
const digest = (data) => crypto.hash('sha1', data);
const attempt = (f) => { try { f(); } catch (err) { console.log(err.code); } };
const fromSeed = (prefix, size) => crypto.createPrivateKey({ key: Buffer.concat([Buffer.from(prefix, 'hex'), Buffer.alloc(size, 7)]), format: 'der', type: 'pkcs8' });

for (const last of ['11', '12', '13']) {
  const key = fromSeed(`3034020100300b06096086480165030403${last}04228020`, 32);
  const jwk = key.export({ format: 'jwk' });
  const context = Buffer.from('mine');
  const signature = crypto.sign(null, Buffer.from('a'), { key, context });
  console.log(key.asymmetricKeyType, jwk.kty, jwk.alg, digest(jwk.pub), key.equals(crypto.createPrivateKey({ key: jwk, format: 'jwk' })));
  console.log(signature.length, crypto.verify(null, Buffer.from('a'), { key, context }, signature), crypto.verify(null, Buffer.from('a'), key, signature));
  attempt(() => crypto.sign('sha256', signature, key));
}
for (const [last, size] of [['01', 768], ['02', 1088], ['03', 1568]]) {
  const key = fromSeed(`3054020100300b06096086480165030404${last}04428040`, 64);
  const { publicKey, privateKey } = crypto.generateKeyPairSync(key.asymmetricKeyType, {
    publicKeyEncoding: { format: 'pem', type: 'spki' }, privateKeyEncoding: { format: 'pem', type: 'pkcs8' },
  });
  const { sharedKey, ciphertext } = crypto.encapsulate(publicKey);
  console.log(key.asymmetricKeyType, digest(crypto.decapsulate(key, Buffer.alloc(size))), crypto.decapsulate(privateKey, ciphertext).equals(sharedKey));
  attempt(() => crypto.decapsulate(key, Buffer.alloc(3)));
}

const parameters = { message: 'é', nonce: 'saltsalt', parallelism: 3, tagLength: 20, memory: 50, passes: 2 };
for (const bad of [{ nonce: 'short' }, { memory: 23 }, { passes: undefined }]) attempt(() => crypto.argon2Sync('argon2id', { ...parameters, ...bad }));
console.log(crypto.argon2Sync('argon2i', parameters).toString('hex'));
crypto.argon2('argon2id', parameters, (err, tag) => console.log(err, tag.toString('hex')));

// Output:
// ml-dsa-44 AKP ML-DSA-44 b906e3e27117e53c32b4c23f73a9295dbac868ac true
// 2420 true false
// ERR_OSSL_INVALID_DIGEST
// ml-dsa-65 AKP ML-DSA-65 63cd6cd28e7b0f329c3a945287f1e9f459fc410f true
// 3309 true false
// ERR_OSSL_INVALID_DIGEST
// ml-dsa-87 AKP ML-DSA-87 4e2cd71f9aae56359479768f3b6c9b3d3b817350 true
// 4627 true false
// ERR_OSSL_INVALID_DIGEST
// ml-kem-512 0ceb4ac29dab3319cbdf82b11bece4dd36776201 true
// ERR_CRYPTO_OPERATION_FAILED
// ml-kem-768 a915f945bb82da04c5a92d74f8e0710cc811f831 true
// ERR_CRYPTO_OPERATION_FAILED
// ml-kem-1024 fad414a61fc9cb8e24e9cb20714798335ec21127 true
// ERR_CRYPTO_OPERATION_FAILED
// ERR_OUT_OF_RANGE
// ERR_OUT_OF_RANGE
// ERR_INVALID_ARG_TYPE
// 29f1c12db6d548c989b656fe24941372f93d23fe
// null b15db13ebed0c42178b8c2761c3f9936968a38e7
