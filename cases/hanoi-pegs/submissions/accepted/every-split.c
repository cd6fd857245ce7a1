// The recurrence as stated, in doubles: with four pegs or more, every answer is under 2^53.
#include <stdio.h>
#include <string.h>

double f[21][1001];

int main(void) {
    int n, p;
    if (scanf("%d %d", &n, &p) != 2) return 1;
    if (p == 3) {
        // 2^n is exact and never ends in 0, so only its last digit changes.
        char text[400];
        double power = 1;
        while (n--) power *= 2;
        snprintf(text, sizeof text, "%.0f", power);
        text[strlen(text) - 1]--;
        puts(text);
        return 0;
    }
    for (int i = 1; i <= n; i++) f[3][i] = 2 * f[3][i - 1] + 1;
    for (int q = 4; q <= p; q++)
        for (int i = 1; i <= n; i++) {
            f[q][i] = f[q - 1][i];
            for (int k = 1; k < i; k++) {
                double moves = 2 * f[q][k] + f[q - 1][i - k];
                if (moves < f[q][i]) f[q][i] = moves;
            }
        }
    printf("%.0f\n", f[p][n]);
    return 0;
}
