// expect: MLE
#include <cstdio>
#include <cstdlib>
#include <cstring>

void* volatile kept;

int main() {
    for (int i = 0; i < 1000; i++) kept = memset(malloc(1 << 20), 1, 1 << 20);
}
