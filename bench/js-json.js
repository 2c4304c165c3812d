// Writing and parsing a JSON document of 1 MB.
let rows = Array.from({ length: 10000 }, (_, id) => ({ id, name: `née ${id}`, score: id / 8, tags: ['x', 'y'], address: { city: 'Oslo', zip: null } }));
for (let i = 0; i < 20; i++) rows = JSON.parse(JSON.stringify(rows));
console.log(JSON.stringify(rows).length);
