// vm.SourceTextModule and vm.SyntheticModule, which need a flag.
const vm = require('vm');
if (!vm.Module) {
  require('child_process').fork(__filename, { execArgv: ['--no-warnings', '--experimental-vm-modules'] });
  return;
}
const { SourceTextModule, SyntheticModule } = vm;
const failure = (f) => (async () => f())().catch((err) => console.log(err.code ?? err.message));
(async () => {
  const context = vm.createContext({ log: console.log, base: 10 });
  const made = new SyntheticModule(['default'], function () { this.setExport('default', 5); }, { context });
  const sources = {
    a: 'import { b } from "b"; import five from "five" with { type: "x" }; export let a = 1; log(b(), five, import.meta.id, typeof process); globalThis.out = (await import("b")).b()',
    b: 'import { a } from "a"; export const b = () => a + base',
  };
  const modules = { five: made };
  const find = (name) => modules[name] ??= new SourceTextModule(sources[name], {
    context, identifier: name, importModuleDynamically: find, initializeImportMeta(meta, module) { meta.id = module.identifier; },
  });
  const a = find('a');
  console.log(a.status, a.moduleRequests, a.hasTopLevelAwait(), made.status, made.identifier);
  await failure(() => a.namespace);
  await failure(() => a.evaluate());
  const linking = a.link(async (name, referrer, { attributes }) => { console.log(name, referrer.identifier, attributes.type); return find(name); });
  console.log(a.status);
  await linking;
  await failure(() => a.link(find));
  await a.evaluate();
  console.log(a.status, modules.b.status, a.namespace, context.out, typeof out);
  made.setExport('default', 6);
  console.log(made.namespace.default);
  await failure(() => made.setExport('other', 1));

  const thrower = new SourceTextModule('import "x"; throw new Error("mine")');
  await failure(() => thrower.linkRequests([made]));
  thrower.linkRequests([new SyntheticModule([], () => {})]);
  thrower.instantiate();
  await failure(() => thrower.evaluate());
  console.log(thrower.status, thrower.error.message);
  await failure(() => new SourceTextModule('import "x"').link(() => ({})));
  await failure(() => new SourceTextModule('import { no } from "x"').link(() => new SourceTextModule('')));
  const endless = new SourceTextModule('for (;;);');
  await endless.link(() => {});
  await failure(() => endless.evaluate({ timeout: 5 }));
  const script = new vm.Script('import("os")', { importModuleDynamically(name, referrer) { console.log(referrer === script); return import(name); } });
  console.log((await script.runInThisContext()).EOL.length);
})();

// Output:
// unlinked [
//   [Object: null prototype] {
//     specifier: 'b',
//     attributes: [Object: null prototype] {},
//     phase: 'evaluation'
//   },
//   [Object: null prototype] {
//     specifier: 'five',
//     attributes: [Object: null prototype] { type: 'x' },
//     phase: 'evaluation'
//   }
// ] true linked vm:module(0)
// ERR_VM_MODULE_STATUS
// ERR_VM_MODULE_STATUS
// b a undefined
// five a x
// linking
// a b undefined
// ERR_VM_MODULE_ALREADY_LINKED
// 11 5 a undefined
// evaluated evaluated [Module: null prototype] { a: 1 } 11 undefined
// 6
// Export 'other' is not defined in module
// ERR_VM_MODULE_DIFFERENT_CONTEXT
// mine
// errored mine
// ERR_VM_MODULE_NOT_MODULE
// The requested module 'x' does not provide an export named 'no'
// ERR_SCRIPT_EXECUTION_TIMEOUT
// true
// 1
