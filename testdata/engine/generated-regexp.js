// Generated regular expressions, through each method that takes one.
const { below, pick, some, check } = require('./fixtures/generated');
const atom = (depth) => (depth && !below(3) ? `(${pick(['', '', '?:', '?=', '?!', '?<=', '?<!', `?<n${below(9)}>`, '?i:'])}${pattern(depth - 1)})`
  : pick(['a', 'b', 'A', '.', '\\w', '\\W', '\\d', '\\s', '\\b', '^', '$', '[ab]', '[^a]', '[a-z]', '[^]', '\\1', 'é', '😀', '\\p{L}', '[\\ud800-\\udbff]', 'ſ', '\\n']));
const term = (depth) => atom(depth) + pick(['', '', '', '', '*', '+', '?', '*?', '+?', '{2}', '{0,2}']);
const pattern = (depth) => [0, ...some(1, () => 0)].map(() => some(3, () => term(depth)).join('')).join('|');
const subject = () => some(7, () => pick(['a', 'a', 'b', 'A', '1', ' ', '\n', 'é', 'É', 'S', '😀'])).join('');
check('regexp', 1500, () => [pattern(2), [...'dgims'].filter(() => !below(3)).join('') + pick(['', '', 'u', 'y']), subject()], ([source, flags, text]) => {
  const re = new RegExp(source, flags);
  const match = re.exec(text);
  return [match, match?.index, match?.groups, match?.indices, re.lastIndex, text.replace(re, '[$&$1]'), text.split(re), text.search(re)];
});

// Output:
// regexp 77322285
