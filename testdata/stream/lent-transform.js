// A method of PassThrough that is lent to a stream with no readable side.
const { PassThrough, Writable } = require('stream');

const sink = new Writable();
try {
  PassThrough.prototype._transform.call(sink, 'text', 'utf8', (error, data) => sink.push(data));
} catch (error) {
  console.log(error.name);
}

// Output:
// TypeError
