// expect: OLE
#include <cstdio>

int main() {
    for (;;) printf("%1000d\n", 1);
}
