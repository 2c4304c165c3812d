const crypto = require('crypto');
const { Readable } = require('stream');
const attempt = (f) => { try { f(); } catch (e) { console.log(e.name, e.code, e.message); } };

for (const name of ['md5', 'sha1', 'SHA-224', 'RSA-SHA256', 'sha384', 'sha512-256', 'sha3-256', 'ripemd160', 'blake2s256', 'shake128']) {
  console.log(name, crypto.createHash(name, name === 'shake128' ? { outputLength: 9 } : undefined).update('é').update('00ff', 'hex').digest('base64url'));
}
const begun = crypto.createHash('sha256').update('a');
console.log(begun.copy().update('b').digest('hex') === crypto.hash('sha256', 'ab'), begun.digest().length);
attempt(() => begun.digest());
attempt(() => crypto.createHash('nope'));
attempt(() => crypto.createHash('sha1').update(1));
attempt(() => crypto.createHmac('nope', 'key'));
attempt(() => crypto.timingSafeEqual(Buffer.alloc(1), Buffer.alloc(2)));
console.log(crypto.createHmac('sha256', crypto.createSecretKey('key', 'utf8')).update('text').digest('hex'));

console.log(crypto.pbkdf2Sync('password', 'salt', 100, 70, 'sha512').toString('base64'));
console.log(crypto.scryptSync('password', 'salt', 16, { N: 64 }).toString('hex'), Buffer.from(crypto.hkdfSync('sha256', 'key', 'salt', 'info', 10)));
attempt(() => crypto.pbkdf2Sync('a', 'b', 0, 1, 'sha1'));
attempt(() => crypto.pbkdf2('a', 'b', 1, 1, 'sha1'));
attempt(() => crypto.scryptSync('a', 'b', 1, { N: 2 ** 20 }));
attempt(() => crypto.randomInt(5, 5));
attempt(() => crypto.randomFillSync(new Uint16Array(2), 1, 2));
console.log(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(crypto.randomUUID()), crypto.randomInt(7, 8));
console.log(crypto.checkPrimeSync(crypto.generatePrimeSync(64, { bigint: true, safe: true }) / 2n), crypto.checkPrimeSync(91n));
console.log(Array.from({ length: 40 }, () => crypto.generatePrimeSync(16, { bigint: true })).every((prime) => prime >> 14n === 3n));
for (const group of ['modp2', 'modp5', 'modp14', 'modp15', 'modp16', 'modp17', 'modp18']) console.log(crypto.hash('md5', crypto.getDiffieHellman(group).getPrime()));

Readable.from(['a', 'b']).pipe(crypto.createHash('md5')).setEncoding('hex').on('data', (digest) => {
  console.log('piped', digest);
  crypto.pbkdf2('a', 'b', 2, 4, 'sha256', (...args) => console.log(args));
});

// Output:
// md5 gw1Pn-Uozhh9N4pxvX2E7Q
// sha1 _3aU4yriWbBF5ZexkLivrRyIGv4
// SHA-224 t73HD_GBkfRcrefJZVnr93gh1rZyqoUIMLg4TQ
// RSA-SHA256 i60oGG_DG1yOrwQgGLAQkEzwmAOMwh40YoSLiLVaCvo
// sha384 f3lnK8SdwGTsdKH9jBPzf0-dDRNXWQL2CGxQmIHSSFJnHoSf5PeNTdFgbKhu5LBi
// sha512-256 AXXBmlLz3tj4T_oHHTVhv6aA2tjRFbkolLQAd7d1IXk
// sha3-256 B2fsFuKo76ZOMClfRfUHIWU3CANUpj9BCu4W7GjjZZ0
// ripemd160 UP352oo0EtPU8f0G5JQ28Ae_2Dg
// blake2s256 cFzX6Uk2mv8MNEi_JxLppLW2nLosJdW33O_AyHkfV64
// shake128 _yZZiC10-cej
// true 32
// Error ERR_CRYPTO_HASH_FINALIZED Digest already called
// Error undefined Digest method not supported
// TypeError ERR_INVALID_ARG_TYPE The "data" argument must be of type string or an instance of Buffer, TypedArray, or DataView. Received type number (1)
// TypeError ERR_CRYPTO_INVALID_DIGEST Invalid digest: nope
// RangeError ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH Input buffers must have the same byte length
// 6afa9046a9579cad143a384c1b564b9a250d27d6f6a63f9f20bf3a7594c9e2c6
// /vcnaxBwQKCnE7y+yf0+GRzGFTJJ4kWj4aIgh9vmFgYLv8hBHGNj88EKtdAqVsOOIGak4gWwyo+Vn9cx5fpYS4VD0d0yoA==
// a066813d5ae823bd039400b0dbc896e8 <Buffer 9c a0 d6 62 55 74 39 e3 b8 33>
// RangeError ERR_OUT_OF_RANGE The value of "iterations" is out of range. It must be >= 1 && <= 2147483647. Received 0
// TypeError ERR_INVALID_ARG_TYPE The "callback" argument must be of type function. Received undefined
// RangeError ERR_CRYPTO_INVALID_SCRYPT_PARAMS Invalid scrypt params: error:030000AC:digital envelope routines::memory limit exceeded
// RangeError ERR_OUT_OF_RANGE The value of "max" is out of range. It must be greater than the value of "min" (5). Received 5
// RangeError ERR_OUT_OF_RANGE The value of "size + offset" is out of range. It must be <= 4. Received 6
// true 7
// true false
// true
// b3ca098bd7402418f4de71ae394a0360
// 7f673946f778ea0be7f52affcc9f942a
// b8cd078796e8490200e048fe37dd25d0
// e3bee0d97a7db50008c79f1cf36f6816
// 076369b3a947eaccdf376c4144731fed
// 30418f77b19ae9236a8d450bdb172cbc
// 54e1956a355f773802e8a9dd89d8fa5f
// piped 187ef4436122d1cc2f40dc2b92f0eba0
// [ null, <Buffer a1 45 85 f5> ]
