// An HTTP server that answers 64 keep-alive connections with a line of text.
const server = require('http').createServer((request, response) => {
  response.setHeader('Content-Type', 'text/plain');
  response.end(`You asked for ${request.url}\n`);
}).listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}/`));
