// Turret, as a contestant might write it. The benchmarks define MISTAKE to switch one slip on.
#include <algorithm>
#include <cstdio>
#include <queue>
#include <string_view>
#include <tuple>
#include <vector>
using namespace std;

#ifndef MISTAKE
#define MISTAKE ""
#endif
constexpr bool slip(string_view name) { return name == MISTAKE; }

using Cell = pair<int, int>;
int n, m, k, power[12][12], last[12][12];
bool involved[12][12];

bool stands(int r, int c) { return slip("negative-power-standing") ? power[r][c] != 0 : power[r][c] > 0; }

auto weakness(Cell cell) {
    auto [r, c] = cell;
    return tuple(power[r][c], -last[r][c], slip("diagonal-tiebreak") ? r + c : -r - c, slip("column-tiebreak") ? -r : -c);
}

void hit(Cell cell, int damage) {
    power[cell.first][cell.second] -= damage;
    if (!slip("repair-heals-damaged")) involved[cell.first][cell.second] = true;
}

bool laser(Cell from, Cell to, int force) {
    vector<Cell> steps = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    if (slip("laser-direction-order")) swap(steps[0], steps[1]);
    int width = slip("rows-columns-mixed") ? n : m;
    Cell before[12][12];
    bool seen[12][12] = {};
    queue<Cell> open;
    open.push(from);
    seen[from.first][from.second] = true;
    for (; !open.empty(); open.pop()) {
        for (auto [dr, dc] : steps) {
            int r = (open.front().first + dr + n) % n, c = (open.front().second + dc + width) % width;
            if (seen[r][c] || !stands(r, c)) continue;
            seen[r][c] = true;
            before[r][c] = open.front();
            open.push({r, c});
        }
    }
    if (!seen[to.first][to.second]) return false;
    for (Cell at = to; at != from; at = before[at.first][at.second])
        if (at != to) hit(at, force / 2);
    return true;
}

void shell(Cell from, Cell to, int force) {
    auto [row, column] = slip("shell-centred-on-attacker") ? from : to;
    for (int r = row - 1; r <= row + 1; r++)
        for (int c = column - 1; c <= column + 1; c++) {
            if (slip("shell-corner-wrap") && (r < 0 || r >= n) && (c < 0 || c >= m)) continue;
            Cell at = {(r + n) % n, (c + m) % m};
            if (at == from && !slip("shell-hits-attacker")) continue;
            if (at == to && !slip("shell-target-hit-twice")) continue;
            if (stands(at.first, at.second)) hit(at, force / 2);
        }
}

int main() {
    if (scanf("%d %d %d", &n, &m, &k) != 3) return 1;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++)
            if (scanf("%d", &power[r][c]) != 1) return 1;

    auto weaker = [](Cell a, Cell b) { return weakness(a) < weakness(b); };
    for (int turn = 1; turn <= k; turn++) {
        vector<Cell> alive;
        for (int r = 0; r < n; r++)
            for (int c = 0; c < m; c++) {
                if (power[r][c] > 0) alive.push_back({r, c});
                if (!slip("repair-stale-marks")) involved[r][c] = false;
            }
        if (alive.size() < (slip("last-turret") ? 1u : 2u)) break;

        Cell from = *min_element(alive.begin(), alive.end(), weaker);
        Cell to = *max_element(alive.begin(), alive.end(), weaker);
        if (slip("sentinel-5000") && power[from.first][from.second] > 5001) from = {0, 0};
        auto ties = [&](Cell cell) { return get<0>(weakness(cell)) == get<0>(weakness(to)) && cell.first + cell.second == to.first + to.second; };
        if (slip("all-equal-pair") && all_of(alive.begin(), alive.end(), ties)) to = from;

        int force = power[from.first][from.second] += n + m;
        last[from.first][from.second] = slip("recency-not-a-timestamp") ? last[from.first][from.second] + 1 : turn;
        if (slip("attacker-targets-itself")) to = *max_element(alive.begin(), alive.end(), weaker);
        involved[from.first][from.second] = involved[to.first][to.second] = true;
        if (!laser(from, to, force)) shell(from, to, force);
        if (from != to || !slip("last-turret")) hit(to, force);

        for (auto [r, c] : alive)
            if (power[r][c] > 0 && !involved[r][c]) power[r][c]++;
    }
    int best = 0;
    for (int r = 0; r < n; r++) best = max(best, *max_element(power[r], power[r] + m));
    printf("%d\n", best);
}
