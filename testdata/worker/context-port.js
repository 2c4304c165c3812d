// A port that has moved to a context keeps its mail.
const { moveMessagePortToContext, Worker } = require('worker_threads');
const { port1, port2 } = new MessageChannel();
const context = require('vm').createContext();
port1.postMessage('early');
const moved = moveMessagePortToContext(port2, context);
for (const args of [[port1, {}], [{}, context]]) {
  try { moveMessagePortToContext(...args); } catch (err) { console.log(err.code); }
}
moved.onmessage = ({ data }) => {
  console.log(data);
  moved.close();
  const worker = new Worker('', { eval: true }).on('exit', () => worker.cpuUsage().catch((err) => console.log(err.code)));
};
moved.start();

// Output:
// ERR_INVALID_ARG_TYPE
// ERR_INVALID_ARG_TYPE
// early
// ERR_WORKER_NOT_RUNNING
