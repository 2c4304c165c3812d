// Connections and requests as performance entries.
const http = require('http');
const seen = [];
new PerformanceObserver((list) => {
  seen.push(...list.getEntries().map(({ entryType, name, detail }) => [entryType, name, detail.host ?? detail.req.method, detail.res?.statusCode].join()));
}).observe({ entryTypes: ['net', 'http'] });
const server = http.createServer((_, res) => res.writeHead(201).end()).listen(0, '127.0.0.1', () => {
  http.get({ host: '127.0.0.1', port: server.address().port }, (res) => res.resume().on('end', () => server.close()));
});
process.on('exit', () => console.log(seen.sort()));

// Output:
// [
//   'http,HttpClient,GET,201',
//   'http,HttpRequest,GET,201',
//   'net,connect,127.0.0.1,'
// ]
