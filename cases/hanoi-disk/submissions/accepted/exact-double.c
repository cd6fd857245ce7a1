// A double holds every power of two up to 2^1023 exactly, and printf writes all its digits.
#include <stdio.h>

int main(void) {
    int n, d;
    double moves = 1;
    if (scanf("%d %d", &n, &d) != 2) return 1;
    for (; d < n; d++) moves *= 2;
    printf("%.0f\n", moves);
    return 0;
}
