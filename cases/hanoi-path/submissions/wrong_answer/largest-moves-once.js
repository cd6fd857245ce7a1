// Wrong: moves the largest misplaced disk exactly once, though twice can be shorter.
const [count, first, goal] = require("fs").readFileSync(0, "utf8").split(/\s+/);
const pegs = [...first];
const moves = [];

function arrange(disks, wanted) {
  for (let disk = disks; disk >= 1; disk--) {
    const [from, to] = [pegs[disk - 1], wanted(disk)];
    if (from === to) continue;
    const spare = "ABC".replace(from, "").replace(to, "");
    arrange(disk - 1, () => spare);
    moves.push(`${disk}:${from}->${to}`);
    pegs[disk - 1] = to;
  }
}

arrange(Number(count), (disk) => goal[disk - 1]);
console.log([moves.length, ...moves].join("\n"));
