// Wrong: x and y are exchanged in the steps, so routes prefer down, right, up, left.
const [h, w, turns, ...values] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const cells = values.map((power, i) => ({ y: Math.floor(i / w), x: i % w, power, last: 0 }));
const at = (y, x) => cells[((y + h) % h) * w + ((x + w) % w)];
const steps = [[0, 1], [1, 0], [0, -1], [-1, 0]];

function between(attacker, target) {
  const routes = new Map([[attacker, []]]);
  for (const [cell, route] of routes) {
    for (const [dx, dy] of steps) {
      const next = at(cell.y + dy, cell.x + dx);
      if (next === target) return route;
      if (next.power > 0 && !routes.has(next)) routes.set(next, [...route, next]);
    }
  }
  return null;
}

const around = ({ y, x }) => [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => at(y + dy, x + dx)));

for (let turn = 1; turn <= turns; turn++) {
  const rest = cells.filter((cell) => cell.power > 0);
  if (rest.length < 2) break;
  rest.sort((a, b) => a.power - b.power || b.last - a.last || b.y + b.x - a.y - a.x || b.x - a.x);
  const attacker = rest.shift();
  const target = rest.pop();
  attacker.power += h + w;
  attacker.last = turn;
  const grazed = between(attacker, target) || around(target);
  target.power -= attacker.power;
  for (const cell of rest) cell.power += grazed.includes(cell) ? -(attacker.power >> 1) : 1;
}
console.log(String(Math.max(...cells.map((cell) => cell.power))));
