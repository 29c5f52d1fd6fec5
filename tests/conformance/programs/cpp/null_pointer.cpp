// expect: RE
#include <cstdio>

int* volatile nowhere;

int main() {
    *nowhere = 1;
}
