// A time that the clocks skip, or show twice, goes by the offset before the change.
for (const [zone, ...changes] of [
  ['America/New_York', [2020, 2, 8, 2], [2020, 10, 1, 1]],
  ['Europe/Berlin', [2020, 2, 29, 2], [2020, 9, 25, 2]],
  ['America/Sao_Paulo', [2017, 9, 15, 0], [2018, 1, 17, 23]],
  ['Pacific/Apia', [2011, 11, 30, 12]],
]) {
  process.env.TZ = zone;
  for (const [year, month, day, hour] of changes) {
    const from = (...fields) => new Date(year, ...fields);
    const times = [
      from(month, day, hour, 30), from(month, day, hour - 1, 30), from(month, day, hour + 1, 30), Date.parse(`${year}/${month + 1}/${day} ${hour}:30`),
      from(month, day - 2, hour, 30).setDate(day), from(month + 1, day, hour, 30).setMonth(month), from(month, day - 2).setHours(48 + hour, 30),
      from(month, day, hour - 1, 59).setMinutes(90), from(month, day, hour - 1, 59).setSeconds(61), from(month, day, hour - 1).setMilliseconds(2 * 36e5),
      new Date(NaN).setFullYear(year, month, day),
    ];
    console.log(zone, times.map((time) => new Date(time).toISOString().slice(8, 16)).join(' '));
  }
}
const { execFileSync } = require('child_process');
for (const TZ of ['UTC+3', 'JST-9', 'Nowhere1/Else']) console.log(TZ, `${execFileSync(process.execPath, ['-p', '`${new Date(0).getHours()}`'], { env: { TZ } })}`.trim());

// Output:
// America/New_York 08T07:30 08T06:30 08T07:30 08T07:30 08T07:30 08T07:30 08T07:30 08T07:30 08T07:00 08T07:00 08T05:00
// America/New_York 01T05:30 01T04:30 01T07:30 01T05:30 01T05:30 01T05:30 01T05:30 01T05:30 01T05:00 01T07:00 01T04:00
// Europe/Berlin 29T01:30 29T00:30 29T01:30 29T01:30 29T01:30 29T01:30 29T01:30 29T01:30 29T01:00 29T01:00 28T23:00
// Europe/Berlin 25T00:30 24T23:30 25T02:30 25T00:30 25T00:30 25T00:30 25T00:30 25T00:30 25T00:00 25T02:00 24T22:00
// America/Sao_Paulo 15T03:30 15T02:30 15T03:30 15T03:30 15T03:30 15T03:30 15T03:30 15T03:30 15T03:00 15T03:00 15T03:00
// America/Sao_Paulo 18T01:30 18T00:30 18T03:30 18T01:30 18T01:30 18T01:30 18T01:30 18T01:30 18T01:00 18T03:00 17T02:00
// Pacific/Apia 30T22:30 30T21:30 30T23:30 30T22:30 30T22:30 29T22:30 30T22:30 30T22:30 30T22:00 30T23:00 30T10:00
// UTC+3 21
// JST-9 9
// Nowhere1/Else 0
