// Too slow: works out the same smaller tower three times over.
const cross = (n) => (n === 0 ? 0n : cross(n - 1) + 1n + cross(n - 1) + 1n + cross(n - 1));
console.log(String(cross(Number(require("fs").readFileSync(0, "utf8")))));
