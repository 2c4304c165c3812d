const show = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.code, e.message); } };

const memory = new Uint16Array([1, 2, 3]);
const shared = Buffer.from(memory.buffer, 2, 2);
shared[0] = 9;
show(() => [memory, Buffer.from(memory), Buffer.copyBytesFrom(memory, 1, 1), Buffer.from({ type: 'Buffer', data: [257] }), Buffer.from(new String('s'))]);
for (const bad of [() => Buffer.from(1), () => Buffer.from(memory.buffer, 7), () => Buffer.alloc(-1), () => Buffer.concat([shared, 'x'])]) show(bad);

const text = Buffer.from('abcabc');
show(() => [text.indexOf('bc', 2), text.lastIndexOf('bc', -3), text.indexOf(99 + 256), text.includes(Buffer.from('ca')), text.indexOf('', 99)]);
show(() => Buffer.from('\u6100b\0a', 'utf16le').indexOf('a', 0, 'utf16le'));
show(() => [text.subarray(-2), text.slice(4, 2), text.map((byte) => byte - 32), text.toString('hex', 1, 3), JSON.stringify(shared)]);
show(() => [text.compare(Buffer.from('xbc'), 1, 3, 1, 3), text.equals(text.subarray()), [text, shared].sort(Buffer.compare)]);
show(() => [text.copy(text, 1, 0, 4), text.toString(), Buffer.concat([text, shared], 10), Buffer.from('abcd').swap16().swap32()]);
show(() => text.swap64());

const numbers = Buffer.alloc(8);
for (const [kind, value, ...rest] of [['Int16BE', -2], ['UInt32LE', 0xdeadbeef], ['IntLE', -(2 ** 40), 0, 6], ['FloatBE', 0.1], ['DoubleLE', NaN], ['BigInt64BE', -5n]]) {
  console.log(kind, numbers['write' + kind](value, ...rest), numbers['read' + kind](...rest), numbers);
}
for (const [method, ...args] of [['readInt32LE', 5], ['readUint8', 1.5], ['readIntBE', 0, 7], ['writeUInt8', 256], ['writeIntLE', 2 ** 47, 0, 6], ['writeBigUInt64LE', -1n]]) {
  show(() => numbers[method](...args));
}
show(() => Object.assign(Buffer.alloc(51), { extra: 'x' }));

// Output:
// [
//   Uint16Array(3) [ 1, 9, 3 ],
//   <Buffer 01 09 03>,
//   <Buffer 09 00>,
//   <Buffer 01>,
//   <Buffer 73>
// ]
// TypeError ERR_INVALID_ARG_TYPE The first argument must be of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object. Received type number (1)
// RangeError ERR_BUFFER_OUT_OF_BOUNDS "offset" is outside of buffer bounds
// RangeError ERR_OUT_OF_RANGE The value of "size" is out of range. It must be >= 0 && <= 9007199254740991. Received -1
// TypeError ERR_INVALID_ARG_TYPE The "list[1]" argument must be an instance of Buffer or Uint8Array. Received type string ('x')
// [ 4, 1, 2, true, 6 ]
// 6
// [
//   <Buffer 62 63>,
//   <Buffer >,
//   <Buffer 41 42 43 41 42 43>,
//   '6263',
//   '{"type":"Buffer","data":[9,0]}'
// ]
// [ 0, true, [ <Buffer 09 00>, <Buffer 61 62 63 61 62 63> ] ]
// [
//   4,
//   'aabcac',
//   <Buffer 61 61 62 63 61 63 09 00 00 00>,
//   <Buffer 63 64 61 62>
// ]
// RangeError ERR_INVALID_BUFFER_SIZE Buffer size must be a multiple of 64-bits
// Int16BE 2 -2 <Buffer ff fe 00 00 00 00 00 00>
// UInt32LE 4 3735928559 <Buffer ef be ad de 00 00 00 00>
// IntLE 6 -1099511627776 <Buffer 00 00 00 00 00 ff 00 00>
// FloatBE 4 0.10000000149011612 <Buffer 3d cc cc cd 00 ff 00 00>
// DoubleLE 8 NaN <Buffer 00 00 00 00 00 00 f8 7f>
// BigInt64BE 8 -5n <Buffer ff ff ff ff ff ff ff fb>
// RangeError ERR_OUT_OF_RANGE The value of "offset" is out of range. It must be >= 0 and <= 4. Received 5
// RangeError ERR_OUT_OF_RANGE The value of "offset" is out of range. It must be an integer. Received 1.5
// RangeError ERR_OUT_OF_RANGE The value of "byteLength" is out of range. It must be >= 1 and <= 6. Received 7
// RangeError ERR_OUT_OF_RANGE The value of "value" is out of range. It must be >= 0 and <= 255. Received 256
// RangeError ERR_OUT_OF_RANGE The value of "value" is out of range. It must be >= -(2 ** 47) and < 2 ** 47. Received 140_737_488_355_328
// RangeError ERR_OUT_OF_RANGE The value of "value" is out of range. It must be >= 0n and < 2n ** 64n. Received -1n
// <Buffer 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 ... 1 more byte, extra: 'x'>
