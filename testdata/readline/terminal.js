const readline = require('readline');
const { EventEmitter } = require('events');

const terminal = Object.assign(new EventEmitter(), { shown: '', columns: 20, pause() {}, resume() {}, write(text) { this.shown += text; } });
const completer = (line) => [['apple', 'apply', 'berry'].filter((word) => word.startsWith(line)), line];
const rl = readline.createInterface({ input: terminal, output: terminal, terminal: true, completer, historySize: 2, prompt: '$ ' });
rl.on('line', (line) => console.log('line', [line], rl.history)).on('close', () => console.log('closed'));
const type = (...keys) => {
  terminal.shown = '';
  for (const key of keys) terminal.emit('data', key);
  console.log(JSON.stringify([rl.line, rl.cursor, rl.getCursorPos(), terminal.shown]));
};
rl.prompt();
type('a', '\t');
type('\t', '\t');
type('y 你好 word', '\x1bb', '\x17');
type('\x01', '\x0b', '\x19', '\r', '\n');
type('second\n', 'third\r');
type('s', '\x1b[A');
type('\x7f', '\x1f', '\x15');

rl._writeToOutput = () => terminal.write('*');
rl.question('Password: ', (answer) => console.log('answer', answer));
type('p', 'w', '\r');
terminal.on('keypress', (text, key) => console.log([text], key));
type('\x1b[1;5C', '\x04');

// Output:
// ["appl",4,{"cols":6,"rows":0},"appl"]
// ["appl",4,{"cols":6,"rows":0},"\r\napple  apply\r\n\r\n\u001b[1G\u001b[0J$ appl\u001b[7G\r\napple  apply\r\n\r\n\u001b[1G\u001b[0J$ appl\u001b[7G"]
// ["apply word",6,{"cols":8,"rows":0},"y 你好 word\u001b[4D\u001b[1G\u001b[0J$ apply word\u001b[9G"]
// line [ 'apply word' ] [ 'apply word' ]
// ["",0,{"cols":2,"rows":0},"\u001b[6D\u001b[1G\u001b[0J$ \u001b[3Gapply word\r\n"]
// line [ 'second' ] [ 'second', 'apply word' ]
// line [ 'third' ] [ 'third', 'second' ]
// ["",0,{"cols":2,"rows":0},"second\r\nthird\r\n"]
// ["second",6,{"cols":8,"rows":0},"s\u001b[1G\u001b[0J$ second\u001b[9G"]
// ["",0,{"cols":2,"rows":0},"\u001b[1G\u001b[0J$ secon\u001b[8G\u001b[1G\u001b[0J$ second\u001b[9G\u001b[1G\u001b[0J$ \u001b[3G"]
// answer pw
// ["",0,{"cols":2,"rows":0},"***"]
// [ undefined ] {
//   sequence: '\x1B[1;5C',
//   name: 'right',
//   ctrl: true,
//   meta: false,
//   shift: false,
//   code: '[C'
// }
// closed
// [ '\x04' ] { sequence: '\x04', name: 'd', ctrl: true, meta: false, shift: false }
// ["",0,{"cols":2,"rows":0},""]
