const parts = ['protocol', 'username', 'password', 'hostname', 'port', 'pathname', 'search', 'hash'];
function attempt(pattern, ...inputs) {
  try {
    const compiled = new URLPattern(...pattern);
    console.log(parts.map((part) => compiled[part]).join(' '), compiled.hasRegExpGroups);
    for (const input of inputs) {
      const found = compiled.exec(input);
      console.log(' ', found && JSON.stringify(parts.flatMap((part) => Object.entries(found[part].groups).sort().filter(([, text]) => text))));
    }
  } catch (e) {
    console.log(e.code);
  }
}
attempt(['http{s}?://:shop.example.com/items/:id(\\d+)/:rest*'], 'https://a.example.com/items/7/x/y?q', 'http://a.b.example.com/items/7', 'no URL');
attempt(['../:file.:type?#top', 'https://example.com:443/a/b/'], { pathname: 'é.png', hash: '#top', baseURL: 'https://example.com/a/' });
attempt([{ pathname: '/Docs{/*}?', search: '?v=:v' }, { ignoreCase: true }], 'wss://[::1]/docs/a/b?V=2');
attempt(['data\\:text/:kind,*'], 'data:text/plain,hi');
for (const bad of [['/relative'], [{ pathname: '/:a/:a' }], [{ pathname: '(\\m)' }], [{ port: '99999' }]]) attempt(bad);

// Output:
// http{s}? * * :shop.example.com  /items/:id(\d+)/:rest* * * true
//   [["shop","a"],["id","7"],["rest","x/y"],["0","q"]]
//   null
//   null
// https * * example.com  /a//:file.:type?  top false
//   null
// * * * * * /Docs/*? v=:v * false
//   [["0","wss"],["0","[::1]"],["0","a/b"],["v","2"]]
// data * *   text/:kind,* * * false
//   [["0","hi"],["kind","plain"]]
// ERR_INVALID_URL_PATTERN
// ERR_INVALID_URL_PATTERN
// ERR_INVALID_URL_PATTERN
// ERR_INVALID_URL_PATTERN
