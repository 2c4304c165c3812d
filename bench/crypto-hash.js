// Digests and HMACs of short strings, and then of 100 MB.
const { createHash, createHmac, randomUUID } = require('crypto');
let text = 'seed';
for (let i = 0; i < 50000; i++) text = createHmac('sha256', 'key').update(createHash('sha1').update(text).digest()).digest('hex') + randomUUID().length;
const bulk = createHash('sha256'), chunk = Buffer.alloc(1 << 16, text);
for (let i = 0; i < 1600; i++) bulk.update(chunk);
console.log(bulk.digest('hex'));
