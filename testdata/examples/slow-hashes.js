// Five hashes share the pool's four threads, so the fifth waits. Try it with --trace-loop.
const { pbkdf2 } = require('node:crypto');

function login(user) {
  return new Promise((resolve) => {
    pbkdf2(user, 'salt', 100000, 512, 'sha512', resolve);
  });
}

setTimeout(function heartbeat() {
  console.log('the loop is free meanwhile');
}, 1);

const users = ['ada', 'ben', 'cy', 'dee', 'eli'];
Promise.all(users.map(login)).then(function report() {
  console.log(users.length, 'users are logged in');
});

// Output:
// the loop is free meanwhile
// 5 users are logged in
