// expect: AC
#include <cstdio>

int main() {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 9;
    fclose(stdin);
    printf("%d\n", a + b);
    fclose(stdout);
    fclose(stderr);
}
