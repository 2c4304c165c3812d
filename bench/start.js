// Starting, printing one line and ending.
console.log('started');
