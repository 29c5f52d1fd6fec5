// expect: AC
#include <cstdio>

int main() {
    static char block[10 << 20];
    fwrite(block, 1, sizeof block, stderr);
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 9;
    printf("%d\n", a + b);
}
