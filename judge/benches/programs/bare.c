// The floor: `bare PROGRAM FOLDER COUNT WORKERS` only starts a program on each input, and waits.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (argc != 5) return 2;
    int count = atoi(argv[3]), workers = atoi(argv[4]), worker = workers - 1, status, failed = 0;
    while (worker > 0 && fork() != 0) worker--;
    int nowhere = open("/dev/null", O_WRONLY);
    for (int i = worker; i < count; i += workers) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%d.in", argv[2], i);
        int input = open(path, O_RDONLY);
        pid_t child = vfork();
        if (child == 0) {
            dup2(input, 0);
            dup2(nowhere, 1);
            execve(argv[1], (char *[]){argv[1], NULL}, (char *[]){NULL});
            _exit(127);
        }
        waitpid(child, &status, 0);
        failed |= status;
        close(input);
    }
    while (wait(&status) > 0) failed |= status;
    return failed != 0;
}
