const { Worker, MessageChannel, BroadcastChannel, receiveMessageOnPort } = require('worker_threads');
const { once } = require('events');

(async () => {
  const { port1, port2 } = new MessageChannel();
  for (const n of [1, 2, 3]) port1.postMessage(n);
  console.log(receiveMessageOnPort(port2), port2.hasRef());

  // Messages that were waiting travel with their port.
  new Worker(`const port = require('worker_threads').workerData; port.on('message', (n) => { port.postMessage(n * 10); if (n === 3) port.close(); })`,
    { eval: true, workerData: port2, transferList: [port2] });
  port1.onmessage = (event) => console.log(event.type, event.data, event.ports, event.target === port1);
  await once(port1, 'close');
  console.log('closed', port1.hasRef());

  const pair = new MessageChannel();
  pair.port1.on('message', (word) => { console.log(word); pair.port1.close(); });
  for (const word of ['already', 'sent']) pair.port2.postMessage(word);
  await once(pair.port1, 'close');

  const ours = new BroadcastChannel('news');
  new Worker(`const theirs = new BroadcastChannel('news'); theirs.postMessage('hello'); theirs.close()`, { eval: true });
  const [event] = await once(ours, 'message');
  console.log(event.data, ours.name);
  ours.close();
})();

// Output:
// { message: 1 } false
// message 20 [] true
// message 30 [] true
// closed false
// already
// sent
// hello news
