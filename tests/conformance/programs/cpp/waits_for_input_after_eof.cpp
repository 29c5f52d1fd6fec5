// expect: TLE
#include <cstdio>

int main() {
    while (getchar() != '#') {}
}
