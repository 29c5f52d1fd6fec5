// expect: AC
#include <cstdio>

int total;

int main() {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 9;
    total += a + b;
    printf("%d\n", total);
}
