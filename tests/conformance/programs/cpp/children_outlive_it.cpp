// expect: AC
#include <cstdio>
#include <unistd.h>

int main() {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 9;
    for (int i = 0; i < 3; i++)
        if (fork() == 0) {
            if (i) setsid();
            sleep(30);
            _exit(0);
        }
    printf("%d\n", a + b);
}
