// Tries 1, 2, 3 and so on, and runs out of guesses.
#include <stdio.h>

int main(void) {
    long n;
    char reply[16];
    if (scanf("%ld", &n) != 1) return 1;
    for (long guess = 1; guess <= n; guess++) {
        printf("%ld\n", guess);
        fflush(stdout);
        if (scanf("%15s", reply) != 1 || reply[0] == 'c') break;
    }
}
