// Crashes: the search's table has M rows where N belong, too few for a tall board.
const lines = require("fs").readFileSync(0, "utf8").trim().split("\n").map((line) => line.split(" ").map(Number));
const [N, M, K] = lines.shift();
const attackedAt = lines.map((row) => row.map(() => 0));

function standing() {
  const list = [];
  lines.forEach((row, r) => row.forEach((power, c) => power > 0 && list.push([r, c])));
  const key = ([r, c]) => lines[r][c] * 1e7 - attackedAt[r][c] * 1e3 - (r + c) * 20 - c;
  return list.sort((a, b) => key(a) - key(b));
}

function sideVictims([sr, sc], [tr, tc]) {
  const trail = Array.from({ length: M }, () => []);
  trail[sr][sc] = [];
  const queue = [[sr, sc]];
  for (const [r, c] of queue) {
    for (const [nr, nc] of [[r, (c + 1) % M], [(r + 1) % N, c], [r, (c + M - 1) % M], [(r + N - 1) % N, c]]) {
      if (lines[nr][nc] <= 0 || trail[nr][nc]) continue;
      trail[nr][nc] = trail[r][c].concat(nr * M + nc);
      queue.push([nr, nc]);
    }
  }
  const block = [];
  for (let r = tr + N - 1; r <= tr + N + 1; r++) {
    for (let c = tc + M - 1; c <= tc + M + 1; c++) block.push((r % N) * M + (c % M));
  }
  return new Set(trail[tr][tc] || block);
}

for (let t = 1, list = standing(); t <= K && list.length > 1; t++, list = standing()) {
  const from = list[0];
  const to = list[list.length - 1];
  const power = (lines[from[0]][from[1]] += N + M);
  attackedAt[from[0]][from[1]] = t;
  const victims = sideVictims(from, to);
  lines[to[0]][to[1]] -= power;
  for (const [r, c] of list.slice(1, -1)) lines[r][c] += victims.has(r * M + c) ? -Math.floor(power / 2) : 1;
}
console.log(String(Math.max(...lines.flat())));
