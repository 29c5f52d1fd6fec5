// expect: RE
#include <cstdio>
#include <cassert>

int main() {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 9;
    assert(a < 0);  // crashes here
}
