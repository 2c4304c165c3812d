// What packages take from tls and https beyond their documented API.
const http = require('http');
const https = require('https');
const net = require('net');
const tls = require('tls');
const { duplexPair } = require('stream');

class Either extends http.Agent {
  get protocol() { return new Error().stack.includes('node:https:') ? 'https:' : 'http:'; }
  set protocol(_) {}
  addRequest(req) { console.log(req.protocol); }
}
for (const client of [http, https]) client.get({ agent: new Either() });

const StreamSocket = new tls.TLSSocket(duplexPair()[0])._handle._parentWrap.constructor;
const [near, far] = duplexPair(), socket = new StreamSocket(near);
far.pipe(far);
socket.end('echo').on('data', (data) => console.log(socket instanceof net.Socket, `${data}`));

// Output:
// http:
// https:
// true echo
