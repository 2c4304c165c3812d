// A JSON service that routes by URL and awaits its data, asked 30,000 times over 32 raw connections.
const http = require('http'), net = require('net');
const books = Array.from({ length: 50 }, (_, i) => ({ isbn: 9780000 + i, title: `Volume ${i}`, tags: ['fiction', 'paperback'] }));
const find = async (query) => books[query.get('shelf') % books.length];
const server = http.createServer(async (request, response) => {
  const { pathname, searchParams } = new URL(request.url, 'http://' + request.headers.host);
  const book = pathname === '/books' && await find(searchParams);
  response.writeHead(book ? 200 : 404, { 'Content-Type': 'application/json', 'Cache-Control': 'no-store' }).end(JSON.stringify({ book }));
}).listen(0, '127.0.0.1', () => {
  let left = 30000, answers = 0;
  for (let i = 0; i < 32; i++) {
    const ask = () => left-- > 0 ? socket.write(`GET /books?shelf=${left} HTTP/1.1\r\nHost: library\r\nAccept: */*\r\n\r\n`) : socket.end();
    const socket = net.connect(server.address().port, '127.0.0.1', ask).on('data', () => { answers++; ask(); });
  }
  process.on('exit', () => console.log(answers));
}).unref();
