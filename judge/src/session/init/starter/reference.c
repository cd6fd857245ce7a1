// Adds up every run: slow, and easy to trust.
#include <stdio.h>

static long long numbers[1000];

int main(void) {
    int count;
    if (scanf("%d", &count) != 1) return 1;
    for (int i = 0; i < count; i++) {
        if (scanf("%lld", &numbers[i]) != 1) return 1;
    }
    long long best = numbers[0];
    for (int first = 0; first < count; first++) {
        long long sum = 0;
        for (int last = first; last < count; last++) {
            sum += numbers[last];
            if (sum > best) best = sum;
        }
    }
    printf("%lld\n", best);
}
