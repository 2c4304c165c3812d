const all = async (stream) => { const values = []; for await (const value of stream) values.push(value); return values; };
const why = (err) => err?.code ?? err?.message ?? err;

(async () => {
  const log = [];
  let n = 0;
  const counter = new ReadableStream({
    pull(c) { log.push(`pull:${c.desiredSize}`); c.enqueue(n++); },
    cancel(reason) { log.push(`cancel:${reason}`); },
  }, { highWaterMark: 2 });
  const reader = counter.getReader();
  console.log(await reader.read(), counter);
  await reader.cancel('enough');
  reader.releaseLock();
  console.log(log.at(0), log.at(-1), await reader.closed.catch(why), await reader.read().catch(why));

  const doubled = ReadableStream.from([1, 2]).pipeThrough(new TransformStream({
    transform(value, c) { c.enqueue(value * 2); },
    flush(c) { c.enqueue('end'); },
  }));
  console.log(await Promise.all(doubled.tee().map(all)));

  const written = [];
  const writer = new WritableStream({ async write(chunk) { written.push(chunk); if (chunk === 'bad') throw new Error('refused'); } }).getWriter();
  const results = Promise.allSettled(['a', 'bad', 'c'].map((chunk) => writer.write(chunk)));
  console.log(writer.desiredSize, (await results).map((r) => r.status), written, await writer.closed.catch(why), writer.desiredSize);

  const ends = [];
  const controller = new AbortController();
  const piping = new ReadableStream({ cancel: (reason) => ends.push(`cancel:${reason}`) })
    .pipeTo(new WritableStream({ abort: (reason) => ends.push(`abort:${reason}`) }), { signal: controller.signal });
  setImmediate(() => controller.abort('stop'));
  await piping.catch(() => {});
  console.log(ends.map((end) => end.split(':')[0]).sort());

  let left = 5;
  const bytes = new ReadableStream({
    type: 'bytes',
    pull(c) {
      if (left-- === 0) { c.close(); c.byobRequest.respond(0); return; }
      c.byobRequest.view[0] = left;
      c.byobRequest.respond(1);
    },
  }).getReader({ mode: 'byob' });
  const lent = new Uint16Array(4);
  console.log(await bytes.read(lent, { min: 2 }), lent.length, await bytes.read(new Uint8Array(3), { min: 3 }));

  const text = ReadableStream.from(['a\ud83d', '\ude00', '\ud83d']).pipeThrough(new TextEncoderStream()).pipeThrough(new TextDecoderStream());
  console.log((await all(text)).join(''));

  const original = ReadableStream.from(['sent', 'across']);
  console.log(await all(structuredClone(original, { transfer: [original] })), original.locked);
})();

// Output:
// { value: 0, done: false } ReadableStream { locked: true, state: 'readable', supportsBYOB: false }
// pull:2 cancel:enough ERR_INVALID_STATE ERR_INVALID_STATE
// [ [ 2, 4, 'end' ], [ 2, 4, 'end' ] ]
// -2 [ 'fulfilled', 'rejected', 'rejected' ] [ 'a', 'bad' ] refused null
// [ 'abort', 'cancel' ]
// { value: Uint16Array(2) [ 772, 258 ], done: false } 0 { value: Uint8Array(1) [ 0 ], done: true }
// a😀�
// [ 'sent', 'across' ] false
