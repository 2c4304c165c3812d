const { Readable, Writable, Duplex, Transform, PassThrough, finished } = require('stream');
const { once } = require('events');

function trace(stream, log) {
  const emit = stream.emit;
  stream.emit = function (name, ...args) {
    if (typeof name === 'string') log.push(name === 'error' ? `error:${args[0].code ?? args[0].message}` : name);
    return emit.call(this, name, ...args);
  };
  return stream.on('error', () => {});
}

async function scene(title, make) {
  const log = [];
  const stream = make(log);
  await new Promise((resolve) => stream.on('close', resolve));
  console.log(`${title}: ${log.join(' ')}`);
}

(async () => {
  await scene('flowing', (log) => {
    const chunks = ['a', 'b', null];
    return trace(new Readable({ read() { this.push(chunks.shift()); } }), log).on('data', (c) => log.push(`<${c}>`));
  });
  await scene('paused', (log) => {
    const r = trace(new Readable({ encoding: 'utf8', read() {} }), log);
    r.push(Buffer.from([0xe2, 0x82]));
    r.push(Buffer.from([0xac, 0x21, 0x3f]));
    r.push(null);
    return r.on('readable', () => { for (let c; (c = r.read(2)) !== null;) log.push(`<${c}>`); });
  });
  await scene('backpressure', (log) => {
    const w = trace(new Writable({ highWaterMark: 2, write(c, e, done) { log.push(`<${c}>`); setImmediate(done); } }), log);
    log.push(w.write('a'), w.write('b'), w.writableLength);
    return w.once('drain', () => w.end('c', () => log.push('ended')));
  });
  await scene('cork', (log) => {
    const w = trace(new Writable({ writev(all, done) { log.push(all.map((c) => c.chunk).join('+')); done(); } }), log);
    w.cork();
    w.write('a');
    w.write('b');
    return w.end('c');
  });
  await scene('write after end', (log) => {
    const w = trace(new Writable({ write(c, e, done) { done(); } }), log);
    w.end().write('late', (err) => log.push(`callback:${err.code}`));
    return w;
  });
  await scene('construct', (log) => trace(new Writable({
    construct(done) { log.push('construct'); setImmediate(done); },
    write(c, e, done) { log.push('write'); done(); },
    final(done) { log.push('final'); done(); },
    destroy(err, done) { log.push('destroy'); done(err); },
  }), log).end('x'));
  await scene('transform', (log) => trace(new Transform({
    transform(c, e, done) { done(null, `${c}`.toUpperCase()); },
    flush(done) { done(null, '!'); },
  }), log).on('data', (c) => log.push(`<${c}>`)).end('hi'));
  await scene('half open', (log) => {
    const d = trace(new Duplex({ allowHalfOpen: false, read() { this.push(null); }, write() {} }), log);
    return d.resume();
  });
  await scene('pipe', (log) => Readable.from(['a', 'b']).pipe(trace(new PassThrough(), log)).resume());
  await scene('abort', (log) => trace(new PassThrough({ signal: AbortSignal.abort() }), log));

  function Old() { Readable.call(this, { objectMode: true }); }
  Object.setPrototypeOf(Old.prototype, Readable.prototype);
  Old.prototype._read = function () { this.push(1); this.destroy(); };
  const old = new Old().resume();
  finished(old, (err) => console.log('old style:', err.code, old._readableState.objectMode, old.readableAborted));
  await once(old, 'close');
})();

// Output:
// flowing: resume data <a> data <b> readable readable readable end close
// paused: readable data <€!> data <?> readable end close
// backpressure: <a> true false 2 <b> drain <c> prefinish ended finish close
// cork: a+b+c prefinish finish close
// write after end: prefinish callback:ERR_STREAM_WRITE_AFTER_END error:ERR_STREAM_WRITE_AFTER_END close
// construct: construct write final prefinish finish destroy close
// transform: data <HI> data <!> readable prefinish resume end finish close
// half open: resume readable end prefinish finish close
// pipe: pipe resume data data readable prefinish end finish unpipe close
// abort: error:ABORT_ERR close
// old style: ERR_STREAM_PREMATURE_CLOSE true true
