// The other tools' generator: prints the next of the inputs that the judge generates, from files.
// It costs less than generating would. The length of the file `count` is how many were taken.
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

int main(void) {
    int count = open("count", O_WRONLY | O_APPEND | O_CREAT, 0644);
    if (write(count, ".", 1) != 1) return 1;
    static char buffer[65536];
    snprintf(buffer, sizeof buffer, "inputs/%ld.in", (long)lseek(count, 0, SEEK_CUR) - 1);
    ssize_t length = read(open(buffer, O_RDONLY), buffer, sizeof buffer);
    return length <= 0 || write(1, buffer, length) != length;
}
