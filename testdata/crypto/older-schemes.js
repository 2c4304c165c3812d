// RSA's older paddings, SPKAC, and key objects for classic Diffie-Hellman.
const crypto = require('crypto');
const attempt = (f) => { try { return f().toString('base64').slice(0, 24); } catch (e) { return e.code; } };
const key = crypto.createPrivateKey(require('fs').readFileSync(`${__dirname}/fixtures/rsa.key`));
const { RSA_PKCS1_PADDING, RSA_NO_PADDING } = crypto.constants;

for (const padding of [RSA_PKCS1_PADDING, RSA_NO_PADDING]) {
  for (const size of [0, 3, 117, 128, 129]) {
    const options = { key, padding }, data = Buffer.alloc(size, 1);
    console.log(padding, size, attempt(() => crypto.privateDecrypt(options, crypto.publicEncrypt(options, data))), attempt(() => crypto.privateEncrypt(options, data)));
  }
  // Bad padding gives a message that is made up, and always the same.
  console.log([1, 2, 3, 255].map((byte) => attempt(() => crypto.privateDecrypt({ key, padding }, Buffer.alloc(128, byte)))).join('\n'));
}

const spkac = 'MIIBPzCBqTCBnzANBgkqhkiG9w0BAQEFAAOBjQAwgYkCgYEAtjaAAw3s6FYO0DeeSskVgSwrtJf+IfGAgGLmmUO3BB5YUsvvp0aRDr/zOJvHiyLqnF85spJjy3aPmnyeLHn/fijsH9oazuZv43INBO4UBKSmCE8wbBSfmOOiRg+TnG3TOYGgS2Wh/I2AW1DWUSK7/p45uYCbZqcfNTKclaazdZ8CAwEAARYFaGVsbG8wDQYJKoZIhvcNAQEEBQADgYEAiHp0UzkjFAZkxcp8KiPbuY4nN930HVcKueZUZkDL8Cz1U3Ug8m/dpNYwhrasOmsIxwb/P01pSLx5uY7RYva9KEeK9To/JkLTpVtyPkXShgcJ0ZtTtlKQRnfssNwMejDtED0vd6IHWmgz+aKbNPtrL8pelM8fWVhjQJwX/ygXAVQ=';
for (const text of [spkac, spkac.slice(0, -8) + 'AAAAAAA=', 'abc']) {
  const pem = crypto.Certificate.exportPublicKey(text);
  console.log(crypto.Certificate().verifySpkac(text), `${crypto.Certificate.exportChallenge(text)}`, pem && crypto.createPublicKey(pem).equals(crypto.createPublicKey(key)));
}

const [a, b, other] = [{ group: 'modp2' }, { prime: crypto.getDiffieHellman('modp2').getPrime() }, { group: 'modp1' }].map((options) => crypto.generateKeyPairSync('dh', options));
const again = crypto.createPrivateKey(a.privateKey.export({ type: 'pkcs8', format: 'pem' }));
const secret = crypto.diffieHellman({ privateKey: again, publicKey: b.publicKey });
console.log(again.asymmetricKeyType, secret.length, secret.equals(crypto.diffieHellman({ privateKey: b.privateKey, publicKey: a.publicKey })));
console.log(attempt(() => crypto.diffieHellman({ privateKey: again, publicKey: other.publicKey })));
console.log([{}, { group: 'x' }, { group: 'modp1', generator: 2 }, { primeLength: -1 }].map((options) => attempt(() => crypto.generateKeyPairSync('dh', options))).join(' '));

// Output:
// 1 0  AV8IbiwwpPo7Xx+067YN2GST
// 1 3 AQEB h34eX3/AxQlGQ2cYggZ8ETms
// 1 117 AQEBAQEBAQEBAQEBAQEBAQEB ZWGRDpwyt+kJ0w2o+m5WqAUy
// 1 128 ERR_OSSL_RSA_DATA_TOO_LARGE_FOR_KEY_SIZE ERR_OSSL_RSA_DATA_TOO_LARGE_FOR_KEY_SIZE
// 1 129 ERR_OSSL_RSA_DATA_TOO_LARGE_FOR_KEY_SIZE ERR_OSSL_RSA_DATA_TOO_LARGE_FOR_KEY_SIZE
// s+6brEbO2Fatns7jv8eo1ym2
// SDeatxapGTP0i+p7+JWwqg==
// wNdEZwPrAF1lQsaG2GxjqWXV
// ERR_OSSL_RSA_DATA_TOO_LARGE_FOR_MODULUS
// 3 0 ERR_OSSL_RSA_DATA_TOO_SMALL_FOR_KEY_SIZE ERR_OSSL_RSA_DATA_TOO_SMALL_FOR_KEY_SIZE
// 3 3 ERR_OSSL_RSA_DATA_TOO_SMALL_FOR_KEY_SIZE ERR_OSSL_RSA_DATA_TOO_SMALL_FOR_KEY_SIZE
// 3 117 ERR_OSSL_RSA_DATA_TOO_SMALL_FOR_KEY_SIZE ERR_OSSL_RSA_DATA_TOO_SMALL_FOR_KEY_SIZE
// 3 128 AQEBAQEBAQEBAQEBAQEBAQEB hPIe430FVFAQkI4ukOAn//72
// 3 129 ERR_OSSL_RSA_DATA_TOO_LARGE_FOR_KEY_SIZE ERR_OSSL_RSA_DATA_TOO_LARGE_FOR_KEY_SIZE
// hPIe430FVFAQkI4ukOAn//72
// dtbX0bkvI5+3ZktGo2PuoklC
// S1bj+iZuPYADup4uDR2dkylZ
// ERR_OSSL_RSA_DATA_TOO_LARGE_FOR_MODULUS
// true hello true
// false hello true
// false
// dh 128 true
// ERR_OSSL_MISMATCHING_DOMAIN_PARAMETERS
// ERR_MISSING_OPTION ERR_CRYPTO_UNKNOWN_DH_GROUP ERR_INCOMPATIBLE_OPTION_PAIR ERR_OUT_OF_RANGE
