// expect: WA
#include <cstdio>
#include <unistd.h>

int main() {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 9;
    printf("%d\n", a + b);
    _exit(0);
}
