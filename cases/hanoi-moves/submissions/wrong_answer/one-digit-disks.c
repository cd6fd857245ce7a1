// Wrong: writes the disk as one character, which fails from disk 10.
#include <stdio.h>

void solve(int disk, int source, int target) {
    int other = 3 - source - target;
    char line[] = {'0' + disk, ':', 'A' + source, '-', '>', 'A' + target, 0};
    if (disk > 1) solve(disk - 1, source, other);
    puts(line);
    if (disk > 1) solve(disk - 1, other, target);
}

int main(void) {
    int disks;
    if (scanf("%d", &disks) == 1) solve(disks, 0, 2);
    return 0;
}
