// The parser that packages take from _http_common.
const { HTTPParser, methods } = require('_http_common');
const parser = new HTTPParser();
parser.initialize(HTTPParser.REQUEST, {});
parser[HTTPParser.kOnHeadersComplete] = (major, minor, headers, method, ...rest) => console.log(major, minor, headers, methods[method], rest);
parser[HTTPParser.kOnBody] = (chunk) => console.log(`${chunk}`);
parser[HTTPParser.kOnMessageComplete] = () => console.log('complete');
for (const part of ['POST /a HTTP/1.1\r\nContent-', 'Length: 3\r\n\r\nab', 'c']) console.log(parser.execute(Buffer.from(part)));
console.log(parser.execute(Buffer.from('!')).code);

for (const extension of [';a', ';a=b;c="d\\"e";f', ';', ';a;', ';a=b=c', ';"a"', ';a="b"c', ';a="b""c"', '\r\na\n']) {
  const chunked = new HTTPParser();
  chunked.initialize(HTTPParser.REQUEST, {});
  const { code, reason } = chunked.execute(Buffer.from(`POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n1${extension}\r\n`));
  console.log(JSON.stringify(extension), code, reason);
}

// Output:
// 26
// 1 1 [ 'Content-Length', '3' ] POST [ '/a', undefined, undefined, false, true ]
// ab
// 15
// c
// complete
// 1
// HPE_INVALID_METHOD
// ";a" undefined undefined
// ";a=b;c=\"d\\\"e\";f" undefined undefined
// ";" HPE_STRICT Invalid character in chunk extensions
// ";a;" HPE_STRICT Invalid character in chunk extensions
// ";a=b=c" HPE_STRICT Invalid character in chunk extensions value
// ";\"a\"" HPE_STRICT Invalid character in chunk extensions name
// ";a=\"b\"c" HPE_STRICT Invalid character in chunk extensions quote value
// ";a=\"b\"\"c\"" HPE_STRICT Invalid character in chunk extensions quote value
// "\r\na\n" HPE_CR_EXPECTED Missing expected CR after chunk data
