// Too slow: tries every sequence of one move, then of two, and so on.
const [, start, goal] = require("fs").readFileSync(0, "utf8").split(/\s+/);
const route = [];

function search(position, left, justMoved) {
  if (left === 0) return position === goal;
  const top = (peg) => (position + peg).indexOf(peg);
  for (const from of "ABC") {
    for (const to of "ABC") {
      const disk = top(from);
      if (disk >= top(to) || disk === justMoved) continue;
      route.push(`${disk + 1}:${from}->${to}`);
      if (search(position.slice(0, disk) + to + position.slice(disk + 1), left - 1, disk)) return true;
      route.pop();
    }
  }
  return false;
}

let length = 0;
while (!search(start, length, -1)) length++;
console.log([length, ...route].join("\n"));
