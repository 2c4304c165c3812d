// Turns 1 MB of ASCII, and of mixed text, into bytes and back through each encoding, 30 times.
let size = 0;
for (const text of ['plain text, '.repeat(87000), 'façade 東京 😀 '.repeat(52000)]) {
  for (let i = 0; i < 30; i++) {
    const bytes = Buffer.from(text);
    size += bytes.toString().length + new TextDecoder().decode(bytes).length + Buffer.from(text, 'utf16le').toString('utf16le').length;
    for (const encoding of ['base64', 'hex', 'latin1']) size += Buffer.from(bytes.toString(encoding), encoding).length;
  }
}
console.log(size);
