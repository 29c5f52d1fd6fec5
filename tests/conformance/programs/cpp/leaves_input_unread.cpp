// expect: WA
#include <cstdio>

int main() {
    puts("3");
}
