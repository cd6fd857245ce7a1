// The route passes through all 3^N positions.
const n = BigInt(require("fs").readFileSync(0, "utf8").trim());
console.log(String(3n ** n - 1n));
