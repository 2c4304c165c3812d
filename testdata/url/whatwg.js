const url = require('url');
const show = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.code, e.message); } };

const u = new URL('../é path?a=1&b=%zz+c#top', 'HTTPS://user:p@ss@Bücher.example:443/x/y/z');
console.log(u);
const params = u.searchParams;
params.append('a', '2 €'), params.set('b', ''), params.delete('a', '1'), params.sort();
console.log(u.href, params.size, params.getAll('a'), params.has('a', 'x'), params.keys());
Object.assign(u, { search: 'new=1', protocol: 'ws', port: '80', hostname: '[::FFFF:1.2.3.4]', pathname: 'a/./b', hash: '', password: '' });
console.log(JSON.stringify(u), [...params], url.urlToHttpOptions(u));
show(() => [URL.canParse('/x'), URL.parse('/x'), URL.parse('/x', 'http://0x7f.1').host, new URL('blob:https://a.test/id').origin]);
show(() => new URL('http://a b/'));
show(() => [{ a: 1, b: [2, 3] }, new Map([['k', '&']]), '?x=%F0%9F&y'].map((init) => String(new URLSearchParams(init))));
show(() => new URLSearchParams([['alone']]));
show(() => [url.format(new URL('http://a:b@xn--bcher-kva.test/?q#h'), { auth: false, fragment: false, unicode: true }), url.domainToASCII('español.com'), url.domainToASCII('a b')]);

show(() => [url.pathToFileURL('/a b/#%?é/').href, url.pathToFileURL('\\\\host\\share\\f', { windows: true }).href]);
show(() => [url.fileURLToPath('file:///a%20b/%C3%A9'), url.fileURLToPath('file:///C:/a', { windows: true }), url.fileURLToPathBuffer('file:///%ff')]);
for (const bad of ['http://a/', 'file:///a%2fb', 5]) show(() => url.fileURLToPath(bad));

// Output:
// URL {
//   href: 'https://user:p%40ss@xn--bcher-kva.example/x/%C3%A9%20path?a=1&b=%zz+c#top',
//   origin: 'https://xn--bcher-kva.example',
//   protocol: 'https:',
//   username: 'user',
//   password: 'p%40ss',
//   host: 'xn--bcher-kva.example',
//   hostname: 'xn--bcher-kva.example',
//   port: '',
//   pathname: '/x/%C3%A9%20path',
//   search: '?a=1&b=%zz+c',
//   searchParams: URLSearchParams { 'a' => '1', 'b' => '%zz c' },
//   hash: '#top'
// }
// https://user:p%40ss@xn--bcher-kva.example/x/%C3%A9%20path?a=2+%E2%82%AC&b=#top 2 [ '2 €' ] false URLSearchParams Iterator { 'a', 'b' }
// "ws://user@[::ffff:102:304]/a/b?new=1" [ [ 'new', '1' ] ] [Object: null prototype] {
//   protocol: 'ws:',
//   hostname: '::ffff:102:304',
//   hash: '',
//   search: '?new=1',
//   pathname: '/a/b',
//   path: '/a/b?new=1',
//   href: 'ws://user@[::ffff:102:304]/a/b?new=1',
//   auth: 'user:'
// }
// [ false, null, '127.0.0.1', 'https://a.test' ]
// TypeError ERR_INVALID_URL Invalid URL
// [ 'a=1&b=2%2C3', 'k=%26', 'x=%EF%BF%BD&y=' ]
// TypeError ERR_INVALID_TUPLE Each query pair must be an iterable [name, value] tuple
// [ 'http://bücher.test/?q', 'xn--espaol-zwa.com', '' ]
// [ 'file:///a%20b/%23%25%3F%C3%A9/', 'file://host/share/f' ]
// [ '/a b/é', 'C:\\a', <Buffer 2f ff> ]
// TypeError ERR_INVALID_URL_SCHEME The URL must be of scheme file
// TypeError ERR_INVALID_FILE_URL_PATH File URL path must not include encoded / characters
// TypeError ERR_INVALID_ARG_TYPE The "path" argument must be of type string or an instance of URL. Received type number (5)
