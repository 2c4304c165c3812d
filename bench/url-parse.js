// Parses 150,000 URLs, some relative and some not ASCII, and reads their queries.
let size = 0;
for (let i = 0; i < 150000; i++) {
  const url = i % 3 ? new URL(`https://shop.example.com:8443/items/${i}?page=${i % 9}&sort=name#top`) : new URL(`../café/${i}?q=crème+brûlée&page=1`, 'http://example.com/a/b/');
  size += url.pathname.length + url.searchParams.get('page').length + url.href.length;
}
console.log(size);
