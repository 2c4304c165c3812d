// NumberFormat, PluralRules and toLocaleString.
const show = (locale, options, ...values) => console.log(locale, values.map((n) => n.toLocaleString(locale, options)).join(' | '));
const refusal = (action) => { try { action(); } catch (err) { console.log(err.name, err.message); } };
for (const locale of ['en-US', 'en-IN', 'de-DE', 'fr', 'es', 'pt-BR', 'nl', 'sv', 'ja', 'ru', 'pl']) {
  show(locale, {}, 1234.5678, -123456789, 0);
  show(locale, { style: 'currency', currency: 'EUR' }, 12345.5, -1);
}
show('en', undefined, NaN, -Infinity, -0, 1e21, 1e-7, 123456789012345678901234567890n);
show('en', { maximumFractionDigits: 2 }, 1.005, 0.005, 0.004, 99.999, -0.001);
show('en', { minimumIntegerDigits: 3, minimumFractionDigits: 2, useGrouping: false }, 1, 12345.6);
show('en', { maximumSignificantDigits: 3, minimumSignificantDigits: 2 }, 0, 1, 99.96, 123456, 0.00012345);
show('en', { style: 'percent', maximumFractionDigits: 1, signDisplay: 'exceptZero' }, 0.12345, 0, -1);
show('de', { style: 'percent' }, 0.5);
show('en', { notation: 'compact' }, 999, 1234, 12345, 999999, 1.5e9, 2e15, 0.123);
show('en', { notation: 'compact', compactDisplay: 'long', maximumFractionDigits: 2 }, 1234567);
show('en', { notation: 'scientific' }, 12345, 0.00012, 0);
show('en', { notation: 'engineering' }, 12345, 0.00012);
for (const roundingMode of ['ceil', 'floor', 'trunc', 'expand', 'halfEven', 'halfTrunc']) show('en', { roundingMode, maximumFractionDigits: 0 }, 0.5, 1.5, -2.5, 0.01);
for (const currency of ['USD', 'jpy', 'GBP', 'CHF', 'CAD', 'KWD']) show('en-US', { style: 'currency', currency }, 1234.5);
for (const currencyDisplay of ['code', 'name', 'narrowSymbol']) show('en', { style: 'currency', currency: 'CAD', currencyDisplay }, -2);
show('en', { style: 'currency', currency: 'USD', currencySign: 'accounting', trailingZeroDisplay: 'stripIfInteger' }, -5, 5.5);
for (const unit of ['byte', 'celsius', 'hour', 'kilometer-per-hour', 'megabyte-per-second', 'percent']) {
  for (const unitDisplay of ['short', 'narrow', 'long']) show('en', { style: 'unit', unit, unitDisplay }, 1, 2.5);
}
const money = Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });
console.log(JSON.stringify([money.formatToParts(-1234.5), money.resolvedOptions()]), ['12345678901234567890.125'].map(money.format)[0]);
refusal(() => new Intl.NumberFormat('en_US'));
refusal(() => new Intl.NumberFormat('en', { style: 'currency' }));
refusal(() => new Intl.NumberFormat('en', { style: 'odd' }));
refusal(() => new Intl.NumberFormat('en', { minimumFractionDigits: 3, maximumFractionDigits: 1 }));
for (const [locale, type] of [['en', 'cardinal'], ['en', 'ordinal'], ['ru', 'cardinal'], ['ar', 'cardinal']]) {
  const rules = new Intl.PluralRules(locale, { type });
  console.log([0, 1, 2, 3, 11, 21, 1.5].map((n) => rules.select(n)).join(), rules.resolvedOptions().pluralCategories.join());
}

// Output:
// en-US 1,234.568 | -123,456,789 | 0
// en-US €12,345.50 | -€1.00
// en-IN 1,234.568 | -12,34,56,789 | 0
// en-IN €12,345.50 | -€1.00
// de-DE 1.234,568 | -123.456.789 | 0
// de-DE 12.345,50 € | -1,00 €
// fr 1 234,568 | -123 456 789 | 0
// fr 12 345,50 € | -1,00 €
// es 1234,568 | -123.456.789 | 0
// es 12.345,50 € | -1,00 €
// pt-BR 1.234,568 | -123.456.789 | 0
// pt-BR € 12.345,50 | -€ 1,00
// nl 1.234,568 | -123.456.789 | 0
// nl € 12.345,50 | € -1,00
// sv 1 234,568 | −123 456 789 | 0
// sv 12 345,50 € | −1,00 €
// ja 1,234.568 | -123,456,789 | 0
// ja €12,345.50 | -€1.00
// ru 1 234,568 | -123 456 789 | 0
// ru 12 345,50 € | -1,00 €
// pl 1234,568 | -123 456 789 | 0
// pl 12 345,50 € | -1,00 €
// en NaN | -∞ | -0 | 1,000,000,000,000,000,000,000 | 0 | 123,456,789,012,345,678,901,234,567,890
// en 1.01 | 0.01 | 0 | 100 | -0
// en 001.00 | 12345.60
// en 0.0 | 1.0 | 100 | 123,000 | 0.000123
// en +12.3% | 0% | -100%
// de 50 %
// en 999 | 1.2K | 12K | 1M | 1.5B | 2000T | 0.12
// en 1.23 million
// en 1.235E4 | 1.2E-4 | 0E0
// en 12.345E3 | 120E-6
// en 1 | 2 | -2 | 1
// en 0 | 1 | -3 | 0
// en 0 | 1 | -2 | 0
// en 1 | 2 | -3 | 1
// en 0 | 2 | -2 | 0
// en 0 | 1 | -2 | 0
// en-US $1,234.50
// en-US ¥1,235
// en-US £1,234.50
// en-US CHF 1,234.50
// en-US CA$1,234.50
// en-US KWD 1,234.500
// en -CAD 2.00
// en -2.00 Canadian dollars
// en -$2.00
// en ($5) | $5.50
// en 1 byte | 2.5 byte
// en 1B | 2.5B
// en 1 byte | 2.5 bytes
// en 1°C | 2.5°C
// en 1°C | 2.5°C
// en 1 degree Celsius | 2.5 degrees Celsius
// en 1 hr | 2.5 hr
// en 1h | 2.5h
// en 1 hour | 2.5 hours
// en 1 km/h | 2.5 km/h
// en 1km/h | 2.5km/h
// en 1 kilometer per hour | 2.5 kilometers per hour
// en 1 MB/s | 2.5 MB/s
// en 1MB/s | 2.5MB/s
// en 1 megabyte per second | 2.5 megabytes per second
// en 1% | 2.5%
// en 1% | 2.5%
// en 1 percent | 2.5 percent
// [[{"type":"minusSign","value":"-"},{"type":"currency","value":"$"},{"type":"integer","value":"1"},{"type":"group","value":","},{"type":"integer","value":"234"},{"type":"decimal","value":"."},{"type":"fraction","value":"50"}],{"locale":"en-US","numberingSystem":"latn","style":"currency","currency":"USD","currencyDisplay":"symbol","currencySign":"standard","minimumIntegerDigits":1,"minimumFractionDigits":2,"maximumFractionDigits":2,"useGrouping":"auto","notation":"standard","signDisplay":"auto","roundingIncrement":1,"roundingMode":"halfExpand","roundingPriority":"auto","trailingZeroDisplay":"auto"}] $12,345,678,901,234,567,890.13
// RangeError Incorrect locale information provided
// TypeError Currency code is required with currency style.
// RangeError Value odd out of range for Intl.NumberFormat options property style
// RangeError maximumFractionDigits value is out of range.
// other,one,other,other,other,other,other one,other
// other,one,two,few,other,one,other one,two,few,other
// many,one,few,few,many,one,other one,few,many,other
// zero,one,two,few,many,many,other zero,one,two,few,many,other
