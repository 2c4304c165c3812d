// 3,000 short TCP connections, 20 at a time.
const net = require('net');
let left = 3000, bytes = 0;
const server = net.createServer((socket) => socket.end('hello')).unref().listen(0, '127.0.0.1', () => {
  const next = () => left-- > 0 && net.connect(server.address().port, '127.0.0.1').on('data', (data) => { bytes += data.length; }).on('close', next);
  for (let i = 0; i < 20; i++) next();
});
process.on('exit', () => console.log(bytes));
