// Wrong: 64 bits hold the distance only up to 64 disks.
#include <stdio.h>

typedef unsigned long long Count;

Count gather(const char *pegs, int disks, int to) {
    Count moves = 0;
    while (disks--) {
        moves = 2 * moves + (pegs[disks] != to);
        if (pegs[disks] != to) to = 'A' + 'B' + 'C' - pegs[disks] - to;
    }
    return moves;
}

int main(void) {
    static char s[1001], g[1001];
    int n;
    if (scanf("%d %1000s %1000s", &n, s, g) != 3) return 1;
    while (n > 0 && s[n - 1] == g[n - 1]) n--;
    if (n-- == 0) return puts("0") < 0;
    int spare = 'A' + 'B' + 'C' - s[n] - g[n];
    Count once = gather(s, n, spare) + 1 + gather(g, n, spare);
    Count twice = gather(s, n, g[n]) + (n < 64 ? 1ULL << n : 0) + 1 + gather(g, n, s[n]);
    printf("%llu\n", once < twice ? once : twice);
    return 0;
}
