// The same task, with a bug: it takes no elements at all if every one is negative.
#include <stdio.h>

int main(void) {
    long long count, element, sum = 0, lowest_sum = 0, best = 0;
    if (scanf("%lld", &count) != 1) return 1;
    while (count-- && scanf("%lld", &element) == 1) {
        sum += element;
        if (sum - lowest_sum > best) best = sum - lowest_sum;
        if (sum < lowest_sum) lowest_sum = sum;
    }
    printf("%lld\n", best);
}
