// expect: AC
#include <cstdio>

int descend(int depth) {
    volatile int zero = 0;
    return depth ? descend(depth - 1) + zero : 0;
}

int main() {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 9;
    printf("%d\n", a + b + descend(1000000));
}
