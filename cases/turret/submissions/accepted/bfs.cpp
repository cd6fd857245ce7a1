// Scans for the weakest and the strongest, and finds the laser's route with a queue.
#include <algorithm>
#include <cstdio>
using namespace std;

struct Turret {
    int r, c;
};

int N, M, K;
int power[10][10], lastAttack[10][10];
bool involved[10][10];
const int dr[8] = {0, 1, 0, -1, 1, 1, -1, -1};
const int dc[8] = {1, 0, -1, 0, 1, -1, 1, -1};

bool weaker(Turret a, Turret b) {
    if (power[a.r][a.c] != power[b.r][b.c]) return power[a.r][a.c] < power[b.r][b.c];
    if (lastAttack[a.r][a.c] != lastAttack[b.r][b.c]) return lastAttack[a.r][a.c] > lastAttack[b.r][b.c];
    if (a.r + a.c != b.r + b.c) return a.r + a.c > b.r + b.c;
    return a.c > b.c;
}

void hit(int r, int c, int damage) {
    power[r][c] = max(0, power[r][c] - damage);
    involved[r][c] = true;
}

bool laser(Turret from, Turret to, int half) {
    bool seen[10][10] = {};
    Turret parent[10][10], queue[100];
    int head = 0, tail = 0;
    queue[tail++] = from;
    seen[from.r][from.c] = true;
    while (head < tail) {
        Turret now = queue[head++];
        for (int d = 0; d < 4; d++) {
            int r = (now.r + dr[d] + N) % N, c = (now.c + dc[d] + M) % M;
            if (seen[r][c] || power[r][c] == 0) continue;
            seen[r][c] = true;
            parent[r][c] = now;
            queue[tail++] = {r, c};
        }
    }
    if (!seen[to.r][to.c]) return false;
    for (Turret t = parent[to.r][to.c]; t.r != from.r || t.c != from.c; t = parent[t.r][t.c])
        hit(t.r, t.c, half);
    return true;
}

void shell(Turret from, Turret to, int half) {
    for (int d = 0; d < 8; d++) {
        int r = (to.r + dr[d] + N) % N, c = (to.c + dc[d] + M) % M;
        if (r != from.r || c != from.c) hit(r, c, half);
    }
}

int main() {
    if (scanf("%d %d %d", &N, &M, &K) != 3) return 1;
    for (int r = 0; r < N; r++)
        for (int c = 0; c < M; c++)
            if (scanf("%d", &power[r][c]) != 1) return 1;

    for (int turn = 1; turn <= K; turn++) {
        Turret alive[100];
        int count = 0;
        for (int r = 0; r < N; r++)
            for (int c = 0; c < M; c++) {
                involved[r][c] = false;
                if (power[r][c] > 0) alive[count++] = {r, c};
            }
        if (count < 2) break;
        Turret from = *min_element(alive, alive + count, weaker);
        Turret to = *max_element(alive, alive + count, weaker);

        int p = power[from.r][from.c] += N + M;
        lastAttack[from.r][from.c] = turn;
        involved[from.r][from.c] = true;
        if (!laser(from, to, p / 2)) shell(from, to, p / 2);
        hit(to.r, to.c, p);

        for (int i = 0; i < count; i++)
            if (!involved[alive[i].r][alive[i].c]) power[alive[i].r][alive[i].c]++;
    }

    int best = 0;
    for (int r = 0; r < N; r++) best = max(best, *max_element(power[r], power[r] + M));
    printf("%d\n", best);
}
