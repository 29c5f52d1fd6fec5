// Accepts two numbers that add up to the input, by the Kattis convention.
// A further argument is the exit code for accepting.
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    int total, a, b;
    if (fscanf(fopen(argv[1], "r"), "%d", &total) != 1) abort();
    if (scanf("%d %d", &a, &b) == 2 && a + b == total) return argc > 4 ? atoi(argv[4]) : 42;
    char path[4096];
    snprintf(path, sizeof path, "%sjudgemessage.txt", argv[3]);
    fprintf(fopen(path, "w"), "the sum is\nnot %d\n", total);
    return 43;
}
