// expect: TLE
#include <cstdio>
#include <unistd.h>

int main() {
    sleep(30);
}
