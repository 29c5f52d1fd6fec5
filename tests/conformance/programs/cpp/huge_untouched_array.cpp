// expect: AC
#include <cstdio>

volatile int table[200000000];

int main() {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 9;
    table[a] = b;
    printf("%d\n", a + table[a]);
}
