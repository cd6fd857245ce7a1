// Divisors come in pairs, and one of each pair is at most the square root.
#include <stdio.h>

int main(void) {
    long long n, root = 0, sum = 0;
    if (scanf("%lld", &n) != 1) return 1;
    while ((root + 1) * (root + 1) <= n) sum += n / ++root;
    printf("%lld\n", 2 * sum - root * root);
}
