// Prints 50 MiB of numbers, as fast as it can. With WRONG defined, the last one is wrong.
#include <stdio.h>

int main(void) {
    static char block[65536 + 1];
    for (int line = 0; line < 8192; line++) sprintf(block + 8 * line, "%07d\n", line);
    for (int left = 800; left > 0; left--) {
#ifdef WRONG
        if (left == 1) block[65534] = 'x';
#endif
        fwrite(block, 1, 65536, stdout);
    }
}
