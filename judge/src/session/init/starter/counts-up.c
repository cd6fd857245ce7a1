// Tries each number in turn, which takes too many questions.
#include <stdio.h>

int main(void) {
    int last, number = 1;
    char reply[4];
    if (scanf("%d", &last) != 1) return 1;
    for (; number < last; number++) {
        printf("? %d\n", number + 1);
        fflush(stdout);
        if (scanf("%3s", reply) != 1 || reply[0] == 'y') break;
    }
    printf("! %d\n", number);
}
