// Four 512-byte keys from SHA-512, at once on the pool.
const { pbkdf2 } = require('crypto');
const derive = require('util').promisify(pbkdf2);
Promise.all(['a', 'b', 'c', 'd'].map((password) => derive(password, 'salt', 100000, 512, 'sha512')))
  .then((keys) => console.log(keys.map((key) => key.toString('hex', 500)).join()));
