// Wrong: the search for the weakest starts from 5001, but every turret can be above that.
#include <cstdio>
#include <cstring>

int n, m, k, a[10][10], recent[10][10], mark[10][10], from[100];
int dy[] = {0, 1, 0, -1}, dx[] = {1, 0, -1, 0};

// Between equal powers: does (y, x) count as weaker than (by, bx)?
bool tieIsWeaker(int y, int x, int by, int bx) {
    if (recent[y][x] != recent[by][bx]) return recent[y][x] > recent[by][bx];
    if (y + x != by + bx) return y + x > by + bx;
    return x > bx;
}

void damage(int y, int x, int amount, int turn) {
    a[y][x] = a[y][x] > amount ? a[y][x] - amount : 0;
    mark[y][x] = turn;
}

void search(int start) {
    int q[100], size = 0;
    memset(from, -1, sizeof from);
    from[q[size++] = start] = start;
    for (int i = 0; i < size; i++)
        for (int d = 0; d < 4; d++) {
            int y = (q[i] / 10 + dy[d] + n) % n, x = (q[i] % 10 + dx[d] + m) % m;
            if (a[y][x] && from[y * 10 + x] < 0) from[q[size++] = y * 10 + x] = q[i];
        }
}

int main() {
    if (scanf("%d%d%d", &n, &m, &k) != 3) return 1;
    for (int i = 0; i < n * m; i++)
        if (scanf("%d", &a[i / m][i % m]) != 1) return 1;

    for (int turn = 1; turn <= k; turn++) {
        int low = 5001, ay = 0, ax = 0, alive = 0;
        for (int y = 0; y < n; y++)
            for (int x = 0; x < m; x++) {
                if (!a[y][x]) continue;
                alive++;
                if (a[y][x] < low || (a[y][x] == low && tieIsWeaker(y, x, ay, ax))) low = a[y][x], ay = y, ax = x;
            }
        if (alive <= 1) break;

        int high = 0, ty = 0, tx = 0;
        for (int y = 0; y < n; y++)
            for (int x = 0; x < m; x++) {
                if (!a[y][x] || (y == ay && x == ax)) continue;
                if (a[y][x] > high || (a[y][x] == high && tieIsWeaker(ty, tx, y, x))) high = a[y][x], ty = y, tx = x;
            }

        int p = a[ay][ax] += n + m;
        recent[ay][ax] = mark[ay][ax] = turn;
        search(ay * 10 + ax);
        damage(ty, tx, p, turn);
        if (from[ty * 10 + tx] >= 0) {
            for (int v = from[ty * 10 + tx]; from[v] != v; v = from[v]) damage(v / 10, v % 10, p / 2, turn);
        } else {
            for (int i = ty + n - 1; i <= ty + n + 1; i++)
                for (int j = tx + m - 1; j <= tx + m + 1; j++)
                    if (mark[i % n][j % m] != turn) damage(i % n, j % m, p / 2, turn);
        }
        for (int y = 0; y < n; y++)
            for (int x = 0; x < m; x++) a[y][x] += a[y][x] && mark[y][x] != turn;
    }

    int answer = 0;
    for (int i = 0; i < 100; i++)
        if (a[i / 10][i % 10] > answer) answer = a[i / 10][i % 10];
    printf("%d\n", answer);
}
