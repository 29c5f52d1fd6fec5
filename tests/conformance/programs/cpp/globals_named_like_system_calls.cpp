// expect: AC
#include <cstdio>

int read, write, pipe, wait4, close;

int main() {
    if (scanf("%d %d", &read, &write) != 2) return 9;
    printf("%d\n", read + write + pipe + wait4 + close);
}
