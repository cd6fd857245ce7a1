// Wrong: believes that more pegs change nothing.
const [disks] = require("fs").readFileSync(0, "utf8").split(" ");
console.log(String((1n << BigInt(disks)) - 1n));
