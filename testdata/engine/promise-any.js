// Promise.any settles on V8's tick, and with V8's error.
const show = (name, promise) => promise.then((value) => console.log(name, value), (err) => console.log(name, `${err}`, err.errors, Object.keys(err)));
show('thenables', Promise.any([{ then(_, reject) { reject(1); reject(2); } }, Promise.reject(3)]));
show('first', Promise.any([Promise.reject(1), { then(resolve) { resolve(2); } }, 3]));
show('none', Promise.any([]));
show('no list', Promise.any());
const hostile = Object.defineProperty(Promise.resolve(), 'constructor', { get() { throw new RangeError('the first error'); } });
show('closing badly', Promise.any({ [Symbol.iterator]: () => ({ next: () => ({ value: hostile }), return() {} }) }));
Promise.resolve().then(() => console.log(1)).then(() => console.log(2)).then(() => console.log(3));

// Output:
// none AggregateError: All promises were rejected [] []
// no list TypeError: undefined is not iterable (cannot read property Symbol(Symbol.iterator)) undefined []
// closing badly RangeError: the first error undefined []
// 1
// first 3
// 2
// thenables AggregateError: All promises were rejected [ 1, 3 ] []
// 3
