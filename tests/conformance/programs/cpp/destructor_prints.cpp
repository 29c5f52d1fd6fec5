// expect: AC
#include <cstdio>

struct Late {
    int sum;
    ~Late() { printf("%d\n", sum); }
} late;

int main() {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 9;
    late.sum = a + b;
}
