// Inspecting a Buffer that holds itself comes to an end.
const buffer = Buffer.from('a');
buffer.self = buffer;
console.log(require('util').inspect(buffer).startsWith('<Buffer 61, self: <Buffer 61'));

// Output:
// true
