// Wrong: 64 bits hold the answer only up to N = 64.
#include <stdio.h>

int main(void) {
    int n;
    unsigned long long moves = 0;
    if (scanf("%d", &n) != 1) return 1;
    while (n--) moves = 2 * moves + 1;
    printf("%llu\n", moves);
    return 0;
}
