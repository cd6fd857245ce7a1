// Allows a run of no numbers, so it never answers less than 0.
#include <stdio.h>

int main(void) {
    long long best = 0, sum = 0, number;
    if (scanf("%*d") == EOF) return 1;
    while (scanf("%lld", &number) == 1) {
        sum = sum + number > 0 ? sum + number : 0;
        if (sum > best) best = sum;
    }
    printf("%lld\n", best);
}
