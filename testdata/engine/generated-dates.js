// Date.parse on generated texts, in the forms that programs meet.
const { below, pick, check } = require('./fixtures/generated');
const two = (n) => `${below(n)}`.padStart(2, '0');
const year = () => pick(['2024', '1999', '1970', '0099', '49', '+012345']);
const month = () => pick(['Jan', 'march', 'Sept', 'DEC', 'Foo']);
const day = () => pick([() => `${year()}-${two(14)}-${two(33)}`, () => `${year()}-${two(13)}`, () => `${below(14)}/${below(33)}/${year()}`, () => `${year()}/${below(13)}/${below(30)}`,
  () => `${pick(['', 'Tue, ', 'Monday '])}${below(32)} ${month()} ${year()}`, () => `${month()} ${below(32)}${pick([',', '', 'th,'])} ${year()}`, () => `${below(30)}-${month()}-${year()}`, year])();
const time = () => pick(['T', ' ', ' ', ', ']) + `${two(26)}:${two(62)}` + pick(['', `:${two(61)}`, `:${two(60)}.${below(1e5)}`]) + pick(['', '', '', ' PM', ' am']);
const zone = () => pick(['', '', 'Z', '+01:00', '-0530', ' +0100', ' GMT', ' UTC+2', ' GMT-0700 (PDT)', ' EST', ' CET']);
check('parse', 1200, () => day() + (below(3) ? time() + zone() : ''), Date.parse);
check('fields', 200, () => [below(4000) - 1000, below(30) - 9, below(90) - 30, below(50), below(200)], (args) => {
  const date = new Date(...args);
  return [date.toISOString(), date.toUTCString(), `${date}`, date.toDateString(), date.getDay(), date.setMonth(13, 40)];
});

// Output:
// parse 508040773
// fields 880241912
