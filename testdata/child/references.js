// A fork's channel keeps it alive while it has a listener, or a reference that a package has counted.
const { fork } = require('child_process');

if (process.send) {
  process.channel.refCounted();
  process.once('message', () => process.send('still here'));
  process.on('internalMessage', () => process.channel.unrefCounted());
} else {
  const child = fork(__filename);
  child.send('the only listener goes');
  child.on('message', (message) => { console.log(message); child.send({ cmd: 'NODE_LEAVE' }); });
  child.on('exit', (code) => console.log('ended by itself:', code));
}

// Output:
// still here
// ended by itself: 0
