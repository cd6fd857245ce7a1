// Keeps the best sum of a run that ends at the current number.
#include <limits.h>
#include <stdio.h>

int main(void) {
    int count;
    if (scanf("%d", &count) != 1) return 1;
    long long best = LLONG_MIN, ending_here = 0, number;
    while (count-- > 0 && scanf("%lld", &number) == 1) {
        ending_here = ending_here > 0 ? ending_here + number : number;
        if (ending_here > best) best = ending_here;
    }
    printf("%lld\n", best);
}
