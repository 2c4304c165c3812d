const crypto = require('crypto');
const attempt = (f) => { try { f(); } catch (e) { console.log(e.name, e.code, e.message); } };
const bytes = (n) => Buffer.from(Array.from({ length: n }, (_, i) => i * 7));
const text = 'a text of more than one block, née';

for (const name of ['aes-128-ecb', 'aes-192-cbc', 'aes256', 'aes-256-ctr', 'aes-128-cfb', 'aes-128-ofb', 'des-ede3-cbc', 'chacha20', 'aes-256-gcm', 'chacha20-poly1305']) {
  const { keyLength, ivLength = 0, mode } = crypto.getCipherInfo(name);
  const [cipher, decipher] = [crypto.createCipheriv, crypto.createDecipheriv].map((create) => create(name, bytes(keyLength), bytes(ivLength)));
  const tagged = mode === 'gcm' || name.endsWith('1305');
  if (tagged) for (const side of [cipher, decipher]) side.setAAD(bytes(5));
  const sealed = cipher.update(text.slice(0, 5), 'utf8', 'base64') + cipher.update(text.slice(5), 'utf8', 'base64') + cipher.final('base64');
  if (tagged) decipher.setAuthTag(cipher.getAuthTag());
  console.log(name, sealed, tagged && cipher.getAuthTag().toString('hex'), decipher.update(sealed, 'base64', 'utf8') + decipher.final('utf8') === text);
}
console.log(crypto.createCipheriv('id-aes128-wrap', bytes(16), Buffer.alloc(8, 0xa6)).update(bytes(24)).toString('hex'));

attempt(() => crypto.createCipheriv('aes-128-cbc', bytes(15), bytes(16)));
attempt(() => crypto.createCipheriv('aes-128-cbc', bytes(16), null));
attempt(() => crypto.createCipheriv('rot13', bytes(16), null));
attempt(() => crypto.createCipheriv('aes-128-gcm', bytes(16), bytes(12)).getAuthTag());
attempt(() => crypto.createDecipheriv('aes-128-gcm', bytes(16), bytes(12)).setAuthTag(bytes(16)).final());
attempt(() => crypto.createDecipheriv('aes-128-gcm', bytes(16), bytes(12)).final());
attempt(() => crypto.createDecipheriv('aes-128-gcm', bytes(16), bytes(12)).setAuthTag(bytes(3)));
for (const length of [16, 17]) {
  const decipher = crypto.createDecipheriv('aes-128-cbc', bytes(16), bytes(16));
  decipher.update(bytes(length));
  attempt(() => decipher.final());
}
crypto.createDecipheriv('aes-128-cbc', bytes(16), bytes(16)).on('error', (e) => console.log('stream', e.reason)).end(bytes(16)).resume();

// Output:
// aes-128-ecb SL38EAnQVCsZHjFUr5hcJsE4nCVZ2+x4Rpt5VOyZexO0mRj8I9H2WNuu9Mi4VZgw false true
// aes-192-cbc CsKHGURK3N8tqsy/+NeaDwyvcmrCMS/Nkcb3EFkwvyPVEgeAmWRFPijwWDOC+eFs false true
// aes256 oxnxyWwmJC2/MaiTb9kcszeSCtlOiBG1MpW5QwiNth3h0amRaohIXusj07pt39lz false true
// aes-256-ctr ncqtxyEz5VDCEh/HnGSb5LPg7tKk9VRSDz0dUz12ACTlBW4= false true
// aes-128-cfb klI8RiNuOBg4/nc9QBlHQ8p2NFSRh8HHkPUyEfrWgYoCAz4= false true
// aes-128-ofb klI8RiNuOBg4/nc9QBlHQz3ONPm07L/7I9rZvN2jY1Jd+IY= false true
// des-ede3-cbc tSJUuUfQP8zTi5Y3wYjt/LwI8Kg6GARQSC2SzFiSmW5fqSoruXQrlQ== false true
// chacha20 BHMWRi09N+GWzu6aHZai/29cN+/dhHkUApjVPDetJ1ZBuxU= false true
// aes-256-gcm jKu07AVc1vF07Fclpqm0FWuQovv06wtbxTeHdOD3kx2tR5k= e140c0ec2d142837d722d41225aa9817 true
// chacha20-poly1305 23JeUv99aJZT9MojCcT4QB9znyRDgBIoTmh9jo/1o9gmohs= 0d2f62c0fba244ca88a8079f62cc094c true
// d07b4017120ceb8145d90c51cfbee37876e77bc4fad649d8faf5f562053e90ba
// RangeError ERR_CRYPTO_INVALID_KEYLEN Invalid key length
// TypeError ERR_CRYPTO_INVALID_IV Invalid initialization vector
// Error ERR_CRYPTO_UNKNOWN_CIPHER Unknown cipher
// Error ERR_CRYPTO_INVALID_STATE Invalid state for operation getAuthTag
// Error undefined Unsupported state or unable to authenticate data
// Error undefined Unsupported state or unable to authenticate data
// TypeError ERR_CRYPTO_INVALID_AUTH_TAG Invalid authentication tag length: 3
// Error ERR_OSSL_BAD_DECRYPT error:1C800064:Provider routines::bad decrypt
// Error ERR_OSSL_WRONG_FINAL_BLOCK_LENGTH error:1C80006B:Provider routines::wrong final block length
// stream bad decrypt
