// Collator, ListFormat, RelativeTimeFormat, Segmenter and Locale.
const words = () => ['b', 'a10', 'A', 'a2', '_x', 'ä', 'a', 'z', 'a-c', 'ab', '10', '9', 'a02', 'Z', 'a0', 'É', ''];
for (const [locale, options] of [['en'], ['sv'], ['en', { numeric: true }], ['en-u-kn'], ['en', { caseFirst: 'upper' }], ['en', { ignorePunctuation: true }]]) {
  console.log(words().sort(new Intl.Collator(locale, options).compare).join());
}
for (const sensitivity of ['base', 'accent', 'case', 'variant']) console.log(['A', 'á', 'b'].map((other) => 'a'.localeCompare(other, 'en', { sensitivity })).join());
console.log('İI'.toLocaleLowerCase('tr'), 'i'.toLocaleUpperCase('tr'), 'iß'.toLocaleUpperCase(), [1234.5, new Date(0), null].toLocaleString('de'));
for (const [locale, type, style] of [['en'], ['en-GB'], ['de', 'disjunction'], ['en', 'conjunction', 'short'], ['en', 'unit', 'narrow'], ['en', 'unit']]) {
  const list = new Intl.ListFormat(locale, { type, style });
  console.log(['', 'a', 'ab', 'abc'].map((items) => list.format(items)).join(' | '));
}
for (const options of [{}, { numeric: 'auto' }, { style: 'short', numeric: 'auto' }, { style: 'narrow' }]) {
  const relative = new Intl.RelativeTimeFormat('en', options);
  console.log([[-1, 'day'], [0, 'second'], [1, 'year'], [-0, 'hours'], [1500.5, 'minute'], [-2, 'months']].map((args) => relative.format(...args)).join(' | '));
}
console.log(JSON.stringify(new Intl.RelativeTimeFormat('en').formatToParts(3, 'days')));
for (const granularity of ['grapheme', 'word', 'sentence']) {
  const segments = new Intl.Segmenter('en', { granularity }).segment('Hi 👩‍👩‍👧. It\'s e\u0301 3.5!');
  console.log([...segments].map(({ segment, index, isWordLike }) => `${index}${isWordLike ? '*' : ':'}${segment}`).join('|'), segments.containing(5).index);
}
const locale = new Intl.Locale('zh-tw', { hourCycle: 'h12' });
console.log(`${locale}`, locale.language, locale.region, locale.script, locale.hourCycle, locale.maximize().baseName, `${new Intl.Locale('en-Latn-US').minimize()}`);
console.log(Intl.getCanonicalLocales(['EN-us', 'en-US', 'de']), Intl.NumberFormat.supportedLocalesOf(['de', 'xx']), String(Intl));

// Output:
// ,_x,10,9,a,A,ä,a-c,a0,a02,a10,a2,ab,b,É,z,Z
// ,_x,10,9,a,A,a-c,a0,a02,a10,a2,ab,b,É,z,Z,ä
// ,_x,9,10,a,A,ä,a-c,a0,a2,a02,a10,ab,b,É,z,Z
// ,_x,9,10,a,A,ä,a-c,a0,a2,a02,a10,ab,b,É,z,Z
// ,_x,10,9,A,a,ä,a-c,a0,a02,a10,a2,ab,b,É,Z,z
// ,10,9,a,A,ä,a0,a02,a10,a2,ab,a-c,b,É,_x,z,Z
// 0,0,-1
// 0,-1,-1
// -1,0,-1
// -1,-1,-1
// iı İ ISS 1.234,5,1.1.1970, 00:00:00,
//  | a | a and b | a, b, and c
//  | a | a and b | a, b and c
//  | a | a oder b | a, b oder c
//  | a | a & b | a, b, & c
//  | a | a b | a b c
//  | a | a, b | a, b, c
// 1 day ago | in 0 seconds | in 1 year | 0 hours ago | in 1,500.5 minutes | 2 months ago
// yesterday | now | next year | this hour | in 1,500.5 minutes | 2 months ago
// yesterday | now | next yr. | this hour | in 1,500.5 min. | 2 mo. ago
// 1d ago | in 0s | in 1y | 0h ago | in 1,500.5m | 2mo ago
// [{"type":"literal","value":"in "},{"type":"integer","value":"3","unit":"day"},{"type":"literal","value":" days"}]
// 0:H|1:i|2: |3:👩‍👩‍👧|11:.|12: |13:I|14:t|15:'|16:s|17: |18:é|20: |21:3|22:.|23:5|24:! 3
// 0*Hi|2: |3:👩‍👩‍👧|11:.|12: |13*It's|17: |18*é|20: |21*3.5|24:! 3
// 0:Hi 👩‍👩‍👧. |13:It's é 3.5! 0
// zh-TW-u-hc-h12 zh TW undefined h12 zh-Hant-TW en
// [ 'en-US', 'de' ] [ 'de' ] [object Intl]
