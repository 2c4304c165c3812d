// Headers, Request and Response with no network.
const attempt = async (f) => { try { console.log(await f()); } catch (err) { console.log(err.name, err.message); } };

(async () => {
  const headers = new Headers([['B', ' 1 '], ['a', '2'], ['b', '3'], ['Set-Cookie', 'x'], ['set-cookie', 'y']]);
  console.log([...headers], headers.getSetCookie(), headers.get('missing'));
  const request = new Request('http://a.test/x#y', { method: 'put', body: '{"n":1}', headers });
  const copy = request.clone(), moved = new Request(request, { redirect: 'manual' });
  console.log(request.bodyUsed, await copy.json(), await moved.text(), moved.method, moved.url, moved.redirect, moved.headers.get('content-type'));
  const response = Response.json([1], { status: 201 });
  console.log(response.ok, response.body.locked, (await response.clone().blob()).type, await response.bytes());
  for (const bad of [
    () => response.text(), () => response.clone(), () => new Headers({ a: 'b\r\nc: d' }), () => new Headers({ 'a b': '' }), () => new Headers({ a: '€' }),
    () => new Request('/x'), () => new Request('http://a.test', { body: 'x' }), () => new Response('x', { status: 204 }),
    () => Response.redirect('http://a.test').headers.delete('location'), () => new Response('x').formData(),
  ]) await attempt(bad);
})();

// Output:
// [
//   [ 'a', '2' ],
//   [ 'b', '1, 3' ],
//   [ 'set-cookie', 'x' ],
//   [ 'set-cookie', 'y' ]
// ] [ 'x', 'y' ] null
// true { n: 1 } {"n":1} PUT http://a.test/x#y manual text/plain;charset=UTF-8
// true false application/json Uint8Array(3) [ 91, 49, 93 ]
// TypeError Body is unusable: Body has already been read
// TypeError Response.clone: Body has already been consumed.
// TypeError Headers.append: "b
// c: d" is an invalid header value.
// TypeError Headers.append: "a b" is an invalid header name.
// TypeError Cannot convert argument to a ByteString because the character at index 0 has a value of 8364 which is greater than 255.
// TypeError Failed to parse URL from /x
// TypeError Request with GET/HEAD method cannot have body.
// TypeError Response constructor: Invalid response status code 204
// TypeError immutable
// TypeError Content-Type was not one of "multipart/form-data" or "application/x-www-form-urlencoded".
