// expect: AC
#include <cstdio>
#include <unistd.h>

int main() {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 9;
    usleep(50000);
    printf("%d\n", a + b);
}
