const target = new EventTarget(), controller = new AbortController();
target.addEventListener('x', { handleEvent(event) { console.log('object', event.detail, event.eventPhase, event.target === target); } }, { once: true });
target.addEventListener('x', (event) => { event.preventDefault(); event.stopImmediatePropagation(); }, { signal: controller.signal });
target.addEventListener('x', () => { throw new Error('from a listener'); });
process.on('uncaughtException', (e) => console.log(e.message));
console.log(target.dispatchEvent(new CustomEvent('x', { detail: 1, cancelable: true })));

const any = AbortSignal.any([controller.signal, new AbortController().signal]);
any.onabort = (event) => console.log(event.type, event.isTrusted, any.reason.name, any.reason.code);
controller.abort();
console.log(target.dispatchEvent(new Event('x')), any);
const alive = setInterval(() => {}, 1e6), timeout = AbortSignal.timeout(1);
timeout.onabort = () => { console.log(timeout.reason.name); clearInterval(alive); };

// Output:
// object 1 2 true
// false
// abort true AbortError 20
// true AbortSignal { aborted: true }
// from a listener
// TimeoutError
