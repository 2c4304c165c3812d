// The first name past ASCII may come long after the start, and may be only an escape.
console.log(eval('var \\u00e9t\\u00e9 = 1; \\u00e9t\\u00e9 + 1'));
console.log(new Function('\u03c0', 'return \u03c0 * 2')(3));

// Output:
// 2
// 6
