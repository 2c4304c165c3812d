const { subtle } = crypto;
const bytes = (n) => Uint8Array.from({ length: n }, (_, i) => 255 - i);
const hex = (data) => Buffer.from(data).toString('hex');
const refused = (promise) => promise.then(() => console.log('accepted'), (e) => console.log(e.name));

console.log(hex(await subtle.digest('sha-1', bytes(3))));
for (const params of [{ name: 'AES-CBC', iv: bytes(16) }, { name: 'AES-GCM', iv: bytes(9 + 3), additionalData: bytes(2), tagLength: 96 }, { name: 'AES-CTR', counter: new Uint8Array(16).fill(255), length: 4 }]) {
  const key = await subtle.importKey('raw', bytes(16), params.name, true, ['encrypt', 'decrypt']);
  const sealed = await subtle.encrypt(params, key, bytes(40));
  console.log(hex(sealed), hex(await subtle.decrypt(params, key, sealed)) === hex(bytes(40)), (await subtle.exportKey('jwk', key)).alg);
  await refused(subtle.decrypt(params, key, sealed.slice(1)));
}

const password = await subtle.importKey('raw', bytes(4), 'PBKDF2', false, ['deriveKey']);
const mac = await subtle.deriveKey({ name: 'PBKDF2', hash: 'SHA-256', salt: bytes(8), iterations: 3 }, password, { name: 'HMAC', hash: 'SHA-384' }, true, ['sign']);
console.log(mac.algorithm.length, mac.algorithm.hash, mac.type, mac.usages, hex(await subtle.sign('HMAC', mac, bytes(1))));
const wrapper = await subtle.importKey('raw', bytes(32), 'AES-KW', false, ['wrapKey', 'unwrapKey']);
const unwrapped = await subtle.unwrapKey('jwk', await subtle.wrapKey('jwk', mac, wrapper, 'AES-KW'), wrapper, 'AES-KW', mac.algorithm, true, ['sign']);
console.log(hex(await subtle.exportKey('raw', unwrapped)) === hex(await subtle.exportKey('raw', mac)));

for (const params of [{ name: 'ECDSA', namedCurve: 'P-384', hash: 'SHA-256' }, { name: 'Ed25519' }, { name: 'RSA-PSS', modulusLength: 1024, publicExponent: Uint8Array.of(1, 0, 1), hash: 'SHA-256', saltLength: 20 }]) {
  const { publicKey, privateKey } = await subtle.generateKey(params, false, ['sign', 'verify']);
  const copy = await subtle.importKey('jwk', await subtle.exportKey('jwk', publicKey), params, true, ['verify']);
  const signature = await subtle.sign(params, privateKey, bytes(5));
  console.log(params.name, signature.byteLength, await subtle.verify(params, copy, signature, bytes(5)), await subtle.verify(params, copy, signature, bytes(6)));
  await refused(subtle.exportKey('pkcs8', privateKey));
}

await refused(subtle.digest('MD5', bytes(1)));
await refused(subtle.importKey('raw', bytes(5), 'AES-GCM', true, ['encrypt']));
await refused(subtle.importKey('raw', bytes(16), 'AES-GCM', true, ['sign']));
await refused(subtle.verify('HMAC', mac, bytes(48), bytes(1)));
await refused(subtle.digest('SHA-256', 'text'));

// Output:
// f09626f3ff80600048d7cfe413957134027d1b4d
// 7601fc626e81e07327fd28569a01fb5ea4fbb47f931aba9ef4c7cce92ae8e4543556236e4a477b16d1c5455c948b8f80 true A128CBC
// OperationError
// b3386b3e45db9cf7e1d1713585cae71ab33dd10a25063c5050be73fa6f8e6ffb23ce1a9d348a4fa1c2d4eaa9c812eea0475432f5 true A128GCM
// OperationError
// 8d19f81c148b78c889d9dfe7295dae61f73acf7a3e90095ee81fbb8fed3ee512fd651e5482d88ed4 true A128CTR
// accepted
// 1024 { name: 'SHA-384' } secret [ 'sign' ] 78678ca43984f5eb289ad62a484a78d2f0b7d7de17910f89f309d9c080ec2f1683bd5380fe9e83d0f5434c5605955dca
// true
// ECDSA 96 true false
// InvalidAccessException
// Ed25519 64 true false
// InvalidAccessException
// RSA-PSS 128 true false
// InvalidAccessException
// NotSupportedError
// DataError
// SyntaxError
// InvalidAccessError
// TypeError
