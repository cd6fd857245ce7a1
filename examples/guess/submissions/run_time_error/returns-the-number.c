// Finds the number, and then exits with it as its exit code.
#include <stdio.h>

int main(void) {
    long low = 1, high;
    char reply[16];
    if (scanf("%ld", &high) != 1) return 1;
    for (;;) {
        long guess = (low + high) / 2;
        printf("%ld\n", guess);
        fflush(stdout);
        if (scanf("%15s", reply) != 1 || reply[0] == 'c') return guess;
        if (reply[0] == 'h') low = guess + 1;
        else high = guess - 1;
    }
}
