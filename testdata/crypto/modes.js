// The modes with rules of their own: CCM, XTS, CFB8, padded wrapping and two-key DES.
const crypto = require('crypto');
const attempt = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.code, e.message); } };
const bytes = (n) => Buffer.from(Array.from({ length: n }, (_, i) => i * 7 + n));

for (const name of ['aes-128-ccm', 'aes-256-xts', 'aes-192-cfb8', 'aes128-wrap-pad', 'des-ede-cbc', 'des-ede3-cfb8', 'des-ede-ofb', 'chacha20', 901]) {
  const info = crypto.getCipherInfo(name), all = crypto.createHash('sha1');
  for (let size = info.mode === 'xts' ? 16 : 1; size < 70; size++) {
    const ccm = info.mode === 'ccm', iv = bytes(ccm ? 7 + size % 7 : info.ivLength);
    const [cipher, decipher] = [crypto.createCipheriv, crypto.createDecipheriv].map((create) => create(info.name, bytes(info.keyLength), iv, { authTagLength: ccm ? 4 + size % 7 * 2 : undefined }));
    if (ccm && size % 3) for (const side of [cipher, decipher]) side.setAAD(bytes(size === 5 ? 70000 : size >> 1), { plaintextLength: size });
    const sealed = Buffer.concat([cipher.update(bytes(size)), cipher.final()]);
    if (ccm || info.mode === 'gcm') decipher.setAuthTag(cipher.getAuthTag()), all.update(cipher.getAuthTag());
    all.update(sealed).update(decipher.update(sealed)).update(decipher.final());
  }
  console.log(JSON.stringify(info), all.digest('base64'), crypto.getCiphers().includes(name));
}

const ccm = (options, iv = 12, create = crypto.createCipheriv) => create('aes-128-ccm', bytes(16), bytes(iv), options);
const options = { authTagLength: 8 };
attempt(() => ccm());
attempt(() => ccm({ authTagLength: 5 }));
attempt(() => ccm(options, 6));
attempt(() => ccm(options).setAAD(bytes(1)));
attempt(() => ccm(options, 13).update(bytes(65536)));
attempt(() => ccm(options).setAAD(bytes(1), { plaintextLength: 3 }).update(bytes(2)));
attempt(() => { const cipher = ccm(options); return [cipher.final(), cipher.getAuthTag()]; });
const forged = ccm(options, 12, crypto.createDecipheriv).setAuthTag(bytes(8));
attempt(() => forged.update(bytes(3)));
attempt(() => forged.final());
attempt(() => crypto.createCipheriv('aes-128-xts', Buffer.alloc(32), bytes(16)));
attempt(() => crypto.createCipheriv('aes-128-xts', bytes(32), bytes(16)).update(bytes(15)));
attempt(() => crypto.createDecipheriv('aes128-wrap-pad', bytes(16), bytes(4)).update(bytes(16)));

// Output:
// {"mode":"ccm","name":"id-aes128-ccm","nid":896,"blockSize":1,"ivLength":12,"keyLength":16} 7M4D9rZlcqRltkqdd6j2VHeasbs= true
// {"mode":"xts","name":"aes-256-xts","nid":914,"blockSize":1,"ivLength":16,"keyLength":64} BKYT1JDYkt1iugiaZt4DfL7RJz8= true
// {"mode":"cfb","name":"aes-192-cfb8","nid":654,"blockSize":1,"ivLength":16,"keyLength":24} R2cyzbB42d6ezY+Ve68hSlTaevg= true
// {"mode":"wrap","name":"id-aes128-wrap-pad","nid":897,"blockSize":8,"ivLength":4,"keyLength":16} yyKiE43iDwGmv6W4E6FYEq+0J/8= true
// {"mode":"cbc","name":"des-ede-cbc","nid":43,"blockSize":8,"ivLength":8,"keyLength":16} g8PNt3fH0R+E4Zo9fSS9zZGHr98= true
// {"mode":"cfb","name":"des-ede3-cfb8","nid":659,"blockSize":1,"ivLength":8,"keyLength":24} 5Jmt5TDTsr1QGVxpRddoAlpJJm8= true
// {"mode":"ofb","name":"des-ede-ofb","nid":62,"blockSize":1,"ivLength":8,"keyLength":16} yhFW1LFWtcg2I0LNajYlLstS8gk= true
// {"mode":"stream","name":"chacha20","nid":1019,"ivLength":16,"keyLength":32} gwcpFDkzvq0jV7+KTjw5cK7HutY= true
// {"mode":"gcm","name":"id-aes256-gcm","nid":901,"blockSize":1,"ivLength":12,"keyLength":32} nvrfJDco4v0QOeCHikddYxDvntc= false
// TypeError ERR_CRYPTO_INVALID_AUTH_TAG authTagLength required for aes-128-ccm
// TypeError ERR_CRYPTO_INVALID_AUTH_TAG Invalid authentication tag length: 5
// TypeError ERR_CRYPTO_INVALID_IV Invalid initialization vector
// TypeError ERR_MISSING_ARGS options.plaintextLength required for CCM mode with AAD
// RangeError ERR_CRYPTO_INVALID_MESSAGELEN Invalid message length
// Error undefined Trying to add data in unsupported state
// [ <Buffer >, <Buffer 3c 14 d1 ca e5 f3 a2 b2> ]
// <Buffer >
// Error undefined Unsupported state or unable to authenticate data
// Error ERR_OSSL_XTS_DUPLICATED_KEYS error:1C800095:Provider routines::xts duplicated keys
// Error undefined Trying to add data in unsupported state
// Error undefined Trying to add data in unsupported state
