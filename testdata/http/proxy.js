// Agents through a proxy of our own: whole URLs for http, a tunnel for https, and exemptions.
const http = require('http');
const https = require('https');
const net = require('net');
const { once } = require('events');
const { ca, server: identity } = require('../tls/fixtures/keys');

const listen = async (server) => { await once(server.listen(0, '127.0.0.1').unref(), 'listening'); return server.address().port; };
const read = (req) => once(req, 'response').then(async ([res]) => `${await res.toArray()}`, (err) => err.code);

(async () => {
  const plain = await listen(http.createServer((_, res) => res.end('direct')));
  const secure = await listen(https.createServer(identity, (_, res) => res.end('secure')));
  const proxy = await listen(http.createServer((req, res) => res.end(`${req.url.replace(plain, 'PORT')} ${req.headers['proxy-authorization']}`)).on('connect', (req, socket) => {
    socket.on('error', () => {}).unref();
    if (req.url !== `127.0.0.1:${secure}`) return socket.end('HTTP/1.1 403 No\r\n\r\n');
    console.log('tunnel');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(net.connect(secure, '127.0.0.1').on('error', () => {})).pipe(socket);
  }));
  const url = `http://u:p@127.0.0.1:${proxy}`, proxyEnv = { HTTP_PROXY: url, https_proxy: url };
  console.log(await read(http.get(`http://127.0.0.1:${plain}/a?b`, { agent: new http.Agent({ proxyEnv }) })));
  console.log(await read(http.get(`http://127.0.0.1:${plain}/`, { agent: new http.Agent({ proxyEnv: { ...proxyEnv, NO_PROXY: 'a.test,127.0.0.0-127.0.0.9' } }) })));
  for (const port of [secure, plain]) console.log(await read(https.get(`https://127.0.0.1:${port}/`, { ca, agent: new https.Agent({ proxyEnv }) })));
  const restore = http.setGlobalProxyFromEnv(proxyEnv);
  console.log(await read(http.get(`http://127.0.0.1:${plain}/global`)));
  restore();
  console.log(await read(http.get(`http://127.0.0.1:${plain}/`)));
  process.exit();
})();

// Output:
// http://127.0.0.1:PORT/a?b Basic dTpw
// direct
// tunnel
// secure
// ERR_PROXY_TUNNEL
// http://127.0.0.1:PORT/global Basic dTpw
// direct
