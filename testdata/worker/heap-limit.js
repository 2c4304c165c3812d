const { Worker } = require('worker_threads');
new Worker('const all = []; for (let i = 0; i < 2e7; i++) all.push({ i })', { eval: true, resourceLimits: { maxOldGenerationSizeMb: 16 } })
  .on('error', (error) => console.log(error.code))
  .on('exit', (code) => console.log(code));

// Output:
// ERR_WORKER_OUT_OF_MEMORY
// 1
