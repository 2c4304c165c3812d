// Builds and reads 400,000 small framed messages.
let sum = 0;
for (let i = 0; i < 400000; i++) {
  const body = Buffer.from(i % 2 ? 'message ' + i : 'mensaje nº ' + i);
  const head = Buffer.allocUnsafe(4);
  head.writeUInt32BE(body.length);
  const frame = Buffer.concat([head, body]);
  sum += frame.readUInt32BE(0) + frame.subarray(4).toString().length + frame.indexOf(' ');
}
console.log(sum);
