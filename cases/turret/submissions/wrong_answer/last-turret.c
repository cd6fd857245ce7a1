// Wrong: play goes on with one turret left, which is boosted on every remaining turn.
#include <stdio.h>

int N, M, K, hp[100], stamp[100], touched[100], dist[100];

int go(int v, int dr, int dc) { return (v / M + dr + N) % N * M + (v % M + dc + M) % M; }
int step(int v, int d) { return go(v, (d == 1) - (d == 3), (d == 0) - (d == 2)); }

// Greater for a stronger turret.
long long score(int v) { return ((hp[v] * 1024LL - stamp[v]) * 32 - v / M - v % M) * 16 - v % M; }

void hurt(int v, int amount) {
    hp[v] -= amount;
    touched[v] = 1;
}

void fire(int attacker, int target) {
    int queue[100], size = 1;
    for (int v = 0; v < N * M; v++) dist[v] = -1;
    dist[queue[0] = target] = 0;
    for (int i = 0; i < size; i++)
        for (int d = 0; d < 4; d++) {
            int w = step(queue[i], d);
            if (hp[w] > 0 && dist[w] < 0) dist[queue[size++] = w] = dist[queue[i]] + 1;
        }

    hurt(target, hp[attacker]);
    for (int v = attacker; dist[v] > 1;) {
        int d = 0;
        while (dist[step(v, d)] != dist[v] - 1) d++;
        v = step(v, d);
        hurt(v, hp[attacker] / 2);
    }
    for (int i = 0; i < 9 && dist[attacker] < 0; i++) {
        int v = go(target, i / 3 - 1, i % 3 - 1);
        if (!touched[v]) hurt(v, hp[attacker] / 2);
    }
}

int main(void) {
    if (scanf("%d %d %d", &N, &M, &K) != 3) return 1;
    for (int v = 0; v < N * M; v++)
        if (scanf("%d", hp + v) != 1) return 1;

    for (int turn = 1; turn <= K; turn++) {
        int weak = -1, strong = -1;
        for (int v = 0; v < N * M; v++) {
            touched[v] = 0;
            if (hp[v] <= 0) continue;
            if (weak < 0 || score(v) < score(weak)) weak = v;
            if (strong < 0 || score(v) > score(strong)) strong = v;
        }
        hp[weak] += N + M;
        stamp[weak] = turn;
        touched[weak] = 1;
        if (strong != weak) fire(weak, strong);
        for (int v = 0; v < N * M; v++)
            if (hp[v] > 0 && !touched[v]) hp[v]++;
    }

    int best = 0;
    for (int v = 0; v < N * M; v++)
        if (hp[v] > best) best = hp[v];
    printf("%d\n", best);
    return 0;
}
