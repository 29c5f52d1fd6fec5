// expect: AC
#include <cstdio>

int main() {
    if (fopen("note", "r")) return 1;
    if (!fopen("note", "w")) return 2;
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 9;
    printf("%d\n", a + b);
}
