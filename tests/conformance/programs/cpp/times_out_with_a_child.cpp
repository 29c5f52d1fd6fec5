// expect: TLE
#include <cstdio>
#include <unistd.h>

int main() {
    if (fork() == 0) {
        setsid();
        sleep(30);
        _exit(0);
    }
    for (volatile unsigned turns = 0;; turns = turns + 1) {}
}
