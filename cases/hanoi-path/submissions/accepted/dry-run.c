// Counts both plans for the largest misplaced disk in a dry run, then prints the shorter.
#include <stdio.h>
#include <string.h>

int n, moves, printing;
char start[17], goal[17], now[17];

void bring(int disk, int to) {
    if (now[disk] == to) return;
    for (int i = disk - 1; i >= 0; i--) bring(i, 'A' + 'B' + 'C' - now[disk] - to);
    if (printing) printf("%d:%c->%c\n", disk + 1, now[disk], to);
    now[disk] = to;
    moves++;
}

int run(int twice) {
    int disk = n - 1;
    strcpy(now, start);
    moves = 0;
    while (disk >= 0 && now[disk] == goal[disk]) disk--;
    if (twice && disk >= 0) bring(disk, 'A' + 'B' + 'C' - now[disk] - goal[disk]);
    for (; disk >= 0; disk--) bring(disk, goal[disk]);
    return moves;
}

int main(void) {
    if (scanf("%d %16s %16s", &n, start, goal) != 3) return 1;
    int twice = run(1) < run(0);
    printf("%d\n", run(twice));
    printing = 1;
    run(twice);
    return 0;
}
