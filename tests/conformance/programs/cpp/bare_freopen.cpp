// expect: AC
#include <cstdio>

int main() {
    freopen("input.txt", "r", stdin);  // rejected
    std::freopen("output.txt",  // rejected
                 "w", stdout);
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 9;
    printf("%d\n", a + b);
}
