// The parser that packages take from _http_common.
const { HTTPParser, methods } = require('_http_common');
const parser = new HTTPParser();
parser.initialize(HTTPParser.REQUEST, {});
parser[HTTPParser.kOnHeadersComplete] = (major, minor, headers, method, ...rest) => console.log(major, minor, headers, methods[method], rest);
parser[HTTPParser.kOnBody] = (chunk) => console.log(`${chunk}`);
parser[HTTPParser.kOnMessageComplete] = () => console.log('complete');
for (const part of ['POST /a HTTP/1.1\r\nContent-', 'Length: 3\r\n\r\nab', 'c']) console.log(parser.execute(Buffer.from(part)));
console.log(parser.execute(Buffer.from('!')).code);

// Output:
// 26
// 1 1 [ 'Content-Length', '3' ] POST [ '/a', undefined, undefined, false, true ]
// ab
// 15
// c
// complete
// 1
// HPE_INVALID_METHOD
