// expect: AC
#include <cstdio>

int main() {
    volatile char local[20 << 20];
    for (int i = 0; i < 20 << 20; i += 4096) local[i] = 0;
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 9;
    printf("%d\n", a + b + local[0]);
}
