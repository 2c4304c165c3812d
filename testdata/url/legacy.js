// Flags: --no-deprecation
const url = require('url');
const punycode = require('punycode');
const show = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.code, e.message); } };

console.log(url.parse('HTTP://us%20er@Host.test:8080/p a/t?q=1&q=2#h', true));
for (const text of ['//a/b', 'mailto:a@b.c', 'file:///etc', ' /x?', 'http://[::1]:1\\a']) console.log(JSON.stringify(Object.values(url.parse(text))));
show(() => url.format({ protocol: 'http', hostname: '::1', port: 8, pathname: 'a#b', query: { x: [1, 2] }, hash: 'h' }));
show(() => ['../d', '?q', '//other', 'https:x', ''].map((to) => url.resolve('http://a/b/c?old#f', to)));
show(() => url.parse(null));
show(() => [punycode.toASCII('me@mañana.例え。com'), punycode.toUnicode('xn--maana-pta.com'), punycode.encode('☃-⌘'), punycode.ucs2.decode('a😀')]);
show(() => punycode.decode('a-!'));

// Output:
// Url {
//   protocol: 'http:',
//   slashes: true,
//   auth: 'us er',
//   host: 'host.test:8080',
//   port: '8080',
//   hostname: 'host.test',
//   hash: '#h',
//   search: '?q=1&q=2',
//   query: [Object: null prototype] { q: [ '1', '2' ] },
//   pathname: '/p%20a/t',
//   path: '/p%20a/t?q=1&q=2',
//   href: 'http://us%20er@host.test:8080/p%20a/t?q=1&q=2#h'
// }
// [null,null,null,null,null,null,null,null,null,"//a/b","//a/b","//a/b"]
// ["mailto:",null,"a","b.c",null,"b.c",null,null,null,null,null,"mailto:a@b.c"]
// ["file:",true,null,"",null,"",null,null,null,"/etc","/etc","file:///etc"]
// [null,null,null,null,null,null,null,"?","","/x","/x?","/x?"]
// ["http:",true,null,"[::1]:1","1","::1",null,null,null,"/a","/a","http://[::1]:1/a"]
// http://[::1]:8/a%23b?x=1&x=2#h
// [
//   'http://a/d',
//   'http://a/b/c?q',
//   'http://other/',
//   'https://x/',
//   'http://a/b/c?old'
// ]
// TypeError ERR_INVALID_ARG_TYPE The "url" argument must be of type string. Received null
// [
//   'me@xn--maana-pta.xn--r8jz45g.com',
//   'mañana.com',
//   '--dqo34k',
//   [ 97, 128512 ]
// ]
// RangeError undefined Invalid input
