// Small objects through a pipeline of a Readable, two Transforms and a Writable.
const { Readable, Transform, PassThrough, Writable, pipeline } = require('stream');

let next = 0, sum = 0;
pipeline(
  new Readable({ objectMode: true, read() { this.push(next < 400000 ? next++ : null); } }),
  new Transform({ objectMode: true, transform(n, encoding, done) { done(null, n + 1); } }),
  new PassThrough({ objectMode: true }),
  new Writable({ objectMode: true, write(n, encoding, done) { sum += n; done(); } }),
  () => console.log(sum),
);
