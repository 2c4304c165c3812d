// Chunks through a web ReadableStream, TransformStream and WritableStream.
let left = 100000, bytes = 0;
const chunk = new Uint8Array(100);
new ReadableStream({ pull(controller) { if (left-- > 0) controller.enqueue(chunk); else controller.close(); } })
  .pipeThrough(new TransformStream({ transform(value, controller) { controller.enqueue(value); } }))
  .pipeTo(new WritableStream({ write(value) { bytes += value.length; } }))
  .then(() => console.log(bytes));
