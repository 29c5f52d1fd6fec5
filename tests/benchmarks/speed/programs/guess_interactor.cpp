// Answers 20 queries about a number below 2^20, in the Kattis convention.
#include <cstdio>

int main(int, char** arguments) {
    int secret, guess;
    if (fscanf(fopen(arguments[1], "r"), "%d", &secret) != 1) return 1;
    secret %= 1 << 20;
    for (int asked = 0; asked < 20; asked++) {
        if (scanf(" ? %d", &guess) != 1) return 43;
        printf("%d\n", secret >= guess);
        fflush(stdout);
    }
    return scanf(" ! %d", &guess) == 1 && guess == secret ? 42 : 43;
}
