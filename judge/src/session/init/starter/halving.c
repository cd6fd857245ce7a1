// Halves the numbers that are left with each question.
#include <stdio.h>

int main(void) {
    int low = 1, high;
    char reply[4];
    if (scanf("%d", &high) != 1) return 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        printf("? %d\n", middle);
        fflush(stdout);
        if (scanf("%3s", reply) != 1) return 1;
        if (reply[0] == 'y') high = middle - 1;
        else low = middle;
    }
    printf("! %d\n", low);
}
