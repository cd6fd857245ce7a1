// Doubles and adds one, N times, on an array of decimal digits.
#include <stdio.h>

int main(void) {
    int n, digit[400] = {0}, length = 1;
    if (scanf("%d", &n) != 1) return 1;
    while (n--) {
        int carry = 1;
        for (int i = 0; i < length; i++) {
            carry += 2 * digit[i];
            digit[i] = carry % 10;
            carry /= 10;
        }
        if (carry) digit[length++] = carry;
    }
    while (length--) putchar('0' + digit[length]);
    putchar('\n');
    return 0;
}
