// A hot read of a Buffer's length follows whatever getter is in force.
const total = (buffer) => {
  let sum = 0;
  for (let i = 0; i < 100; i++) sum += buffer.length;
  return sum;
};
console.log(total(Buffer.alloc(3)), total(new Float64Array(2)));
console.log(total(Object.defineProperty(Buffer.alloc(3), 'length', { value: 1 })));
console.log(total(new (class extends Uint8Array { get length() { return 7; } })(3)));

const moved = new Uint8Array(4);
moved.buffer.transfer();
console.log(total(moved));

Object.defineProperty(Int16Array.prototype, 'length', { value: 9 });
console.log(total(new Int16Array(1)));

// Output:
// 300 200
// 100
// 700
// 0
// 900
