#include <cstdio>

int main() {
    int known = 0, reply;
    for (int bit = 1 << 19; bit; bit /= 2) {
        printf("? %d\n", known + bit);
        fflush(stdout);
        if (scanf("%d", &reply) != 1) return 1;
        known += bit * reply;
    }
    printf("! %d\n", known);
}
