// expect: AC
#include <cstdio>

int main() {
    #ifndef ONLINE_JUDGE
    freopen("input.txt", "r", stdin);
    #endif
    #if defined(LOCAL) && !defined(BOJ)
    freopen("output.txt", "w", stdout);
    #endif
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 9;
    printf("%d\n", a + b);
}
