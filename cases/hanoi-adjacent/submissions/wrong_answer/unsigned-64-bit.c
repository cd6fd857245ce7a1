// Wrong: 64 bits hold the answer only up to N = 40.
#include <stdio.h>

unsigned long long power(int exponent) { return exponent ? 3 * power(exponent - 1) : 1; }

int main(void) {
    int disks;
    if (scanf("%d", &disks) == 1) printf("%llu\n", power(disks) - 1);
    return 0;
}
