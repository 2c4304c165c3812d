// 400 MB through a TCP connection, in writes of 64 KiB that wait for drain.
const net = require('net');
const chunk = Buffer.alloc(65536, 1);
let bytes = 0, left = 6000;
const server = net.createServer((socket) => socket.on('data', (data) => { bytes += data.length; }).on('end', () => { console.log(bytes); server.close(); }));
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  const fill = () => { while (left-- > 0) if (!client.write(chunk)) return; client.end(); };
  client.on('drain', fill);
  fill();
});
