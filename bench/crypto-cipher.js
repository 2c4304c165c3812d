// AES-GCM on short messages, and then on 200 MB in chunks.
const { createCipheriv } = require('crypto');
const key = Buffer.alloc(32, 1), chunk = Buffer.alloc(1 << 16, 2);
let iv = Buffer.alloc(12);
for (const [messages, chunks, data] of [[30000, 1, 'a short message'], [1, 3200, chunk]]) {
  for (let i = 0; i < messages; i++) {
    const cipher = createCipheriv('aes-256-gcm', key, iv);
    for (let n = 0; n < chunks; n++) cipher.update(data);
    cipher.final();
    iv = cipher.getAuthTag().subarray(0, 12);
  }
}
console.log(iv.toString('hex'));
