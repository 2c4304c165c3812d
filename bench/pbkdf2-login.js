// Password checks as a login does them: 32 bytes from SHA-256 in 600,000 rounds.
const { pbkdf2Sync } = require('crypto');
for (let user = 0; user < 4; user++) console.log(pbkdf2Sync(`password ${user}`, 'salt', 600000, 32, 'sha256').toString('hex'));
