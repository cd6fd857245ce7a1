// Plays the judge's side, in the testlib convention: the input is the file in argv[1], the
// submission is on stdin and stdout, the verdict is the exit code, and the reason is on stderr.
#include <stdio.h>

enum { ACCEPTED = 0, WRONG_ANSWER = 1, JUDGE_FAILED = 3 };
enum { MOST_GUESSES = 20 };

int main(int argc, char **argv) {
    long n, secret;
    FILE *input = argc > 1 ? fopen(argv[1], "r") : NULL;
    if (!input || fscanf(input, "%ld %ld", &n, &secret) != 2) {
        fprintf(stderr, "cannot read the input\n");
        return JUDGE_FAILED;
    }

    printf("%ld\n", n);
    fflush(stdout);
    for (int turn = 1; turn <= MOST_GUESSES; turn++) {
        long guess;
        if (scanf("%18ld", &guess) != 1 || guess < 1 || guess > n) {
            fprintf(stderr, "guess %d is missing, or is not from 1 to %ld\n", turn, n);
            return WRONG_ANSWER;
        }
        puts(guess < secret ? "higher" : guess > secret ? "lower" : "correct");
        fflush(stdout);
        if (guess == secret) {
            fprintf(stderr, "found with guess %d\n", turn);
            return ACCEPTED;
        }
    }
    fprintf(stderr, "%d guesses did not find %ld\n", MOST_GUESSES, secret);
    return WRONG_ANSWER;
}
