// Flags: --expose-gc
// A WeakRef lets go, and a FinalizationRegistry reports, once nothing else holds the target.
const collected = [];
const registry = new FinalizationRegistry((held) => collected.push(held));
const kept = {};
const refs = Array.from({ length: 50 }, () => {
  const target = {};
  registry.register(target, 'dropped');
  registry.register(target, 'unregistered', kept);
  return new WeakRef(target);
});
registry.register(kept, 'kept');
gc();
console.log(refs.every((ref) => ref.deref()), registry.unregister(kept));
(function poll() {
  gc();
  if (!collected.length) return setImmediate(poll);
  console.log([...new Set(collected)], refs.some((ref) => !ref.deref()), kept, `${registry}`);
})();

// Output:
// true true
// [ 'dropped' ] true {} [object FinalizationRegistry]
