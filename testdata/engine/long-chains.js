// Following a chain of any length gives a result or a RangeError. V8 follows some that gonode refuses to
// make, so the two count as the same.
function survives(label, start, extend, use, length = 4e5) {
  try {
    let end = start;
    for (let i = 0; i < length; i++) end = extend(end);
    use(end);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  console.log(label);
}
const read = (o) => [o.missing, 'missing' in o, o[Symbol.iterator]];
survives('targets', {}, (o) => new Proxy(o, {}), read);
survives('handlers', {}, (o) => new Proxy({}, o), read);
const first = {};
survives('from below', first, (o) => Object.getPrototypeOf(Object.setPrototypeOf(o, {})), () => read(first), 2e4);
const iterator = () => [1].values();
survives('helpers', iterator(), (it) => it.map((x) => x), (it) => it.next(), 5e4);
survives('inner helpers', iterator(), (it) => iterator().flatMap(() => it), (it) => [...it], 3e4);
survives('closing', iterator(), (it) => it.drop(0), (it) => it.return(), 5e4);
const rebind = (f) => Object.defineProperty(f.bind(), 'name', { value: '' });
survives('bound', function () {}, rebind, (F) => [{} instanceof F, F(), new F()], 3e4);

// One of a usual length is followed.
let o = { found: true }, proxy = o;
for (let i = 0; i < 2000; i++) [o, proxy] = [Object.create(o), new Proxy(proxy, {})];
console.log(o.found, proxy.found);
// Output:
// targets
// handlers
// from below
// helpers
// inner helpers
// closing
// bound
// true true
