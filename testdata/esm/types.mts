// Removing types changes no name, field or position.
interface Named { name: string }
function helper(): number { return 1; }
class Item {}
function inner<T>(value: T): Named[] {
  function helper() { return value!; }
  abstract class Item { optional?: number; declare erased: string; private set = 1; }
  console.log(Object.keys(new (class extends Item {})()));
  return [helper, Item satisfies Named];
}
console.log(inner<number>(1).map((named) => named.name), helper.name, Item.name);
const thrower = (a: number, b?: string): never => { throw new Error(); };
try { thrower(1); } catch (err: any) { console.log(err.stack.match(/types.mts:\d+:\d+/g)); }

// Output:
// [ 'optional', 'set' ]
// [ 'helper', 'Item' ] helper Item
// [ 'types.mts:12:59', 'types.mts:13:7' ]
