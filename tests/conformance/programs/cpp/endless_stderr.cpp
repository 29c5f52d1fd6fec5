// expect: OLE
#include <cstdio>

int main() {
    static char block[1 << 16];
    for (;;) fwrite(block, 1, sizeof block, stderr);
}
