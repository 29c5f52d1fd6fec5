// expect: AC
#include <cstdio>

struct Early {
    int a = 0, b = 0;
    Early() { if (scanf("%d %d", &a, &b) != 2) a = -1; }
} early;

int main() {
    printf("%d\n", early.a + early.b);
}
