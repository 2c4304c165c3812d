// DateTimeFormat, time zones and the text of dates.
const date = new Date(Date.UTC(2024, 8, 5, 4, 7, 9, 123));
const N = 'numeric';
const T = '2-digit';
const format = (locale, options) => new Intl.DateTimeFormat(locale, options).format(date);
for (const locale of ['en-US', 'en-GB', 'en-CA', 'de-DE', 'fr', 'es', 'it', 'pt-BR', 'nl', 'sv-SE', 'ja']) {
  console.log([{}, { dateStyle: 'full' }, { dateStyle: 'medium', timeStyle: 'medium' }, { dateStyle: 'short', timeStyle: 'short' },
    { year: N, month: 'long', day: N }, { year: N, month: T, day: T, hour: T, minute: T }].map((options) => format(locale, options)).join(' | '));
}
console.log([{ month: 'short' }, { weekday: 'narrow' }, { year: T }, { month: 'long', year: N }, { weekday: 'short', month: 'short', day: N }, { hour: N },
  { hour: N, hour12: false }, { hour: N, minute: N, hourCycle: 'h23' }, { minute: N, second: N, fractionalSecondDigits: 2 }, { year: N, era: 'short' },
  { weekday: 'long', hour: N, minute: N }, { dateStyle: 'long', timeStyle: 'long' }, { timeStyle: 'full' }, { timeZoneName: 'short' },
].map((options) => format('en', options)).join(' | '));
for (const timeZone of ['utc', 'America/Los_Angeles', 'europe/london', 'Europe/Berlin', 'Asia/Tokyo', 'Australia/Adelaide', '+05:30']) {
  console.log(['short', 'long', 'shortOffset', 'longOffset'].map((timeZoneName) => format('en-US', { timeZone, hour: N, timeZoneName })).join(' | '));
}
const exact = new Intl.DateTimeFormat('en-US', { timeZone: 'America/Denver', hour12: false, year: N, month: T, day: T, hour: T, minute: T, second: T });
console.log(JSON.stringify([exact.formatToParts(date), exact.resolvedOptions(), Intl.DateTimeFormat().resolvedOptions()]));
console.log(date.toLocaleString(), '|', date.toLocaleDateString(), '|', date.toLocaleTimeString(), '|', date.toLocaleDateString('en', { hour: N }));
console.log(`${date}`, '|', date.toTimeString(), '|', new Date(NaN).toLocaleString(), '|', Date().endsWith('(Coordinated Universal Time)'));
for (const action of [() => format('en', { timeZone: 'Mars/Base' }), () => exact.format(NaN), () => format('en', { dateStyle: 'full', hour: N })]) {
  try { action(); } catch (err) { console.log(err.name); }
}

// Output:
// 9/5/2024 | Thursday, September 5, 2024 | Sep 5, 2024, 4:07:09 AM | 9/5/24, 4:07 AM | September 5, 2024 | 09/05/2024, 04:07 AM
// 05/09/2024 | Thursday, 5 September 2024 | 5 Sept 2024, 04:07:09 | 05/09/2024, 04:07 | 5 September 2024 | 05/09/2024, 04:07
// 2024-09-05 | Thursday, September 5, 2024 | Sep 5, 2024, 4:07:09 a.m. | 2024-09-05, 4:07 a.m. | September 5, 2024 | 2024-09-05, 04:07 a.m.
// 5.9.2024 | Donnerstag, 5. September 2024 | 05.09.2024, 04:07:09 | 05.09.24, 04:07 | 5. September 2024 | 05.09.2024, 04:07
// 05/09/2024 | jeudi 5 septembre 2024 | 5 sept. 2024, 04:07:09 | 05/09/2024 04:07 | 5 septembre 2024 | 05/09/2024 04:07
// 5/9/2024 | jueves, 5 de septiembre de 2024 | 5 sept 2024, 4:07:09 | 5/9/24, 4:07 | 5 de septiembre de 2024 | 05/09/2024, 04:07
// 05/09/2024 | giovedì 5 settembre 2024 | 5 set 2024, 04:07:09 | 05/09/24, 04:07 | 5 settembre 2024 | 05/09/2024, 04:07
// 05/09/2024 | quinta-feira, 5 de setembro de 2024 | 5 de set. de 2024, 04:07:09 | 05/09/2024, 04:07 | 5 de setembro de 2024 | 05/09/2024, 04:07
// 5-9-2024 | donderdag 5 september 2024 | 5 sep 2024, 04:07:09 | 05-09-2024, 04:07 | 5 september 2024 | 05-09-2024, 04:07
// 2024-09-05 | torsdag 5 september 2024 | 5 sep. 2024 04:07:09 | 2024-09-05 04:07 | 5 september 2024 | 2024-09-05 04:07
// 2024/9/5 | 2024年9月5日木曜日 | 2024/09/05 4:07:09 | 2024/09/05 4:07 | 2024年9月5日 | 2024/09/05 04:07
// Sep | T | 24 | September 2024 | Thu, Sep 5 | 4 AM | 04 | 04:07 | 07:09.12 | 2024 AD | Thursday 4:07 AM | September 5, 2024 at 4:07:09 AM UTC | 4:07:09 AM Coordinated Universal Time | 9/5/2024, UTC
// 4 AM UTC | 4 AM Coordinated Universal Time | 4 AM GMT+0 | 4 AM GMT+00:00
// 9 PM PDT | 9 PM Pacific Daylight Time | 9 PM GMT-7 | 9 PM GMT-07:00
// 5 AM GMT+1 | 5 AM British Summer Time | 5 AM GMT+1 | 5 AM GMT+01:00
// 6 AM GMT+2 | 6 AM Central European Summer Time | 6 AM GMT+2 | 6 AM GMT+02:00
// 1 PM GMT+9 | 1 PM Japan Standard Time | 1 PM GMT+9 | 1 PM GMT+09:00
// 1 PM GMT+9:30 | 1 PM Australian Central Standard Time | 1 PM GMT+9:30 | 1 PM GMT+09:30
// 9 AM GMT+5:30 | 9 AM GMT+05:30 | 9 AM GMT+5:30 | 9 AM GMT+05:30
// [[{"type":"month","value":"09"},{"type":"literal","value":"/"},{"type":"day","value":"04"},{"type":"literal","value":"/"},{"type":"year","value":"2024"},{"type":"literal","value":", "},{"type":"hour","value":"22"},{"type":"literal","value":":"},{"type":"minute","value":"07"},{"type":"literal","value":":"},{"type":"second","value":"09"}],{"locale":"en-US","calendar":"gregory","numberingSystem":"latn","timeZone":"America/Denver","hourCycle":"h23","hour12":false,"year":"numeric","month":"2-digit","day":"2-digit","hour":"2-digit","minute":"2-digit","second":"2-digit"},{"locale":"en-US","calendar":"gregory","numberingSystem":"latn","timeZone":"UTC","year":"numeric","month":"numeric","day":"numeric"}]
// 9/5/2024, 4:07:09 AM | 9/5/2024 | 4:07:09 AM | 9/5/2024, 4 AM
// Thu Sep 05 2024 04:07:09 GMT+0000 (Coordinated Universal Time) | 04:07:09 GMT+0000 (Coordinated Universal Time) | Invalid Date | true
// RangeError
// RangeError
// TypeError
