// expect: AC
#include <cstdio>

int main() {
    // freopen("input.txt", "r", stdin);
    /* system("pause"); */
    fputs(R"(freopen("input.txt", "r", stdin);)", stderr);
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 9;
    printf("%d\n", a + b);
}
