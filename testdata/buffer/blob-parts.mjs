// A Blob made of others shares their bytes.
import { openAsBlob } from 'fs';
const file = (await openAsBlob(import.meta.filename)).slice(3, 9);
const whole = new Blob(['ab', new Blob([new Blob(), 'cd', file, '']), Buffer.from('ef')]);
const text = await whole.text();
let agree = true;
for (let start = 0; start <= whole.size; start++) {
  for (let end = 0; end <= whole.size; end++) agree &&= await new Blob([whole.slice(start, end), '.']).text() === `${text.slice(start, end)}.`;
}
console.log(text, agree);
let grown = new Blob();
for (let i = 0; i < 300; i++) grown = new Blob([grown, 'x'.repeat(500)]);
console.log((await new Response(grown.stream()).text()).length);

// Output:
// abcdA Blobef true
// 150000
