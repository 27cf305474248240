const words = require('fs').readFileSync('/dev/stdin', 'utf8').trim().split(/\s+/);
let total = 0;
for (const x of words.slice(1).map(Number)) total += x;
console.log(total);
