// Adds the disks from the smallest, keeping each position's distance to the three towers.
const [, start, goal] = require("fs").readFileSync(0, "utf8").split(/\s+/);
let fromStart = [0n, 0n, 0n];
let fromGoal = [0n, 0n, 0n];
let distance = 0n;
for (let i = 0; i < start.length; i++) {
  const [s, g] = [start, goal].map((position) => position.charCodeAt(i) - 65);
  const size = 1n << BigInt(i);
  if (s !== g) {
    const once = fromStart[3 - s - g] + 1n + fromGoal[3 - s - g];
    const twice = fromStart[g] + size + 1n + fromGoal[s];
    distance = once < twice ? once : twice;
  }
  const grow = (costs, peg) => costs.map((cost, to) => (to === peg ? cost : costs[3 - to - peg] + size));
  fromStart = grow(fromStart, s);
  fromGoal = grow(fromGoal, g);
}
console.log(String(distance));
