import { resolveObjectURL } from 'node:buffer';

const blob = new Blob(['a\r\né', new Uint16Array([0x4142]), new Blob(['!']), 7], { type: 'Text/Plain', endings: 'native' });
console.log(blob, await blob.text(), await blob.slice(-3, -1, 'x/y').bytes(), await blob.slice(9).arrayBuffer());
for await (const chunk of blob.slice(0, 2).stream()) console.log(chunk);

const file = new File([blob], 'a.txt', { lastModified: 5 });
console.log(file, file instanceof Blob, await structuredClone(blob).text());
const url = URL.createObjectURL(blob);
console.log(resolveObjectURL(url).size);
URL.revokeObjectURL(url);
console.log(resolveObjectURL(url));
for (const make of [() => new Blob('text'), () => new File([])]) {
  try { make(); } catch (e) { console.log(e.code); }
}

// Output:
// Blob { size: 8, type: 'text/plain' } a
// éBA!7 Uint8Array(2) [ 65, 33 ] ArrayBuffer { [Uint8Contents]: <>, [byteLength]: 0 }
// Uint8Array(2) [ 97, 10 ]
// File { size: 8, type: '', name: 'a.txt', lastModified: 5 } true a
// éBA!7
// 8
// undefined
// ERR_INVALID_ARG_TYPE
// ERR_MISSING_ARGS
