// The greatest sum of one or more consecutive elements.
#include <limits.h>
#include <stdio.h>

int main(void) {
    long long count, element, ending_here = 0, best = LLONG_MIN;
    if (scanf("%lld", &count) != 1) return 1;
    while (count-- && scanf("%lld", &element) == 1) {
        ending_here = (ending_here > 0 ? ending_here : 0) + element;
        if (ending_here > best) best = ending_here;
    }
    printf("%lld\n", best);
}
