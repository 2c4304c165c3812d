const os = require('os');
const show = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.code, e.message); } };

console.log(os.platform() === process.platform, `${os.arch}` === process.arch, os.endianness(), JSON.stringify(os.EOL), os.devNull);
console.log(os.totalmem() > os.freemem(), os.uptime() > 0, os.loadavg().length, os.availableParallelism() > 0, Object.keys(os.cpus()[0].times));
console.log(os.homedir() === process.env.HOME, os.hostname() !== '', os.getPriority(process.pid) === os.getPriority());
console.log(Object.values(os.networkInterfaces()).flat().find((entry) => entry.address === '127.0.0.1'));
process.env.TMPDIR = '/some where/';
console.log(os.tmpdir(), os.constants.signals.SIGKILL, os.constants.errno.ENOENT, os.constants.priority.PRIORITY_LOW, require('constants').O_RDONLY);
console.log(navigator.userAgent, navigator.hardwareConcurrency === os.availableParallelism());
show(() => os.setPriority(20));
show(() => os.getPriority(2 ** 31 - 1));

// Output:
// true true LE "\n" /dev/null
// true true 3 true [ 'user', 'nice', 'sys', 'idle', 'irq' ]
// true true true
// {
//   address: '127.0.0.1',
//   netmask: '255.0.0.0',
//   family: 'IPv4',
//   mac: '00:00:00:00:00:00',
//   internal: true,
//   cidr: '127.0.0.1/8'
// }
// /some where 9 2 19 0
// Node.js/24 true
// RangeError ERR_OUT_OF_RANGE The value of "priority" is out of range. It must be >= -20 && <= 19. Received 20
// SystemError ERR_SYSTEM_ERROR A system error occurred: uv_os_getpriority returned ESRCH (no such process)
