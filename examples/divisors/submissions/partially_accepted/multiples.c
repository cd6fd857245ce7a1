// Counts the multiples of every divisor.
// score: 50
#include <stdio.h>

int main(void) {
    long long n, sum = 0;
    if (scanf("%lld", &n) != 1) return 1;
    for (long long divisor = 1; divisor <= n; divisor++) sum += n / divisor;
    printf("%lld\n", sum);
}
