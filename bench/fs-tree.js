// A tree of small files written, copied, searched, listed and removed, with promises.
const fs = require('fs/promises');

(async () => {
  const root = await fs.mkdtemp(`${require('os').tmpdir()}/bench-`);
  for (let i = 0; i < 40; i++) {
    await fs.mkdir(`${root}/a/${i % 5}/${i}`, { recursive: true });
    await Promise.all(Array.from({ length: 25 }, (_, j) => fs.writeFile(`${root}/a/${i % 5}/${i}/${j}.txt`, `file ${j}`)));
  }
  await fs.cp(`${root}/a`, `${root}/b`, { recursive: true });
  const found = await Array.fromAsync(fs.glob('**/1*.txt', { cwd: root }));
  const listed = await fs.readdir(root, { recursive: true, withFileTypes: true });
  await fs.rm(root, { recursive: true });
  console.log(found.length, listed.length);
})();
