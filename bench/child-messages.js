// Messages sent to a fork and back, 100 at a time.
if (process.send) process.on('message', (message) => process.send(message));
else {
  const child = require('child_process').fork(__filename);
  let sent = 0, received = 0, sum = 0;
  const send = () => child.send({ id: sent++, tags: ['a', 'b'] });
  child.on('message', ({ id }) => {
    sum += id;
    if (sent < 40000) send();
    if (++received === 40000) { console.log(sum); child.disconnect(); }
  });
  while (sent < 100) send();
}
