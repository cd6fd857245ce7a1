// Wrong: JavaScript shifts in 32 bits.
const [n, d] = require("fs").readFileSync(0, "utf8").split(" ").map(Number);
console.log(String(1 << (n - d)));
