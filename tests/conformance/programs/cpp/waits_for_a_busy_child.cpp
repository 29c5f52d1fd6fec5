// expect: TLE
#include <cstdio>
#include <sys/wait.h>
#include <unistd.h>

int main() {
    if (fork() == 0)
        for (volatile unsigned turns = 0;; turns = turns + 1) {}
    wait(nullptr);
}
