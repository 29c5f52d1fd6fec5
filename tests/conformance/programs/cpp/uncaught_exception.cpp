// expect: RE
#include <cstdio>

int main() {
    throw 1;
}
