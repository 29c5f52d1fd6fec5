// expect: MLE
#include <cstdio>

char* volatile kept;

int main() {
    kept = new char[1LL << 42];
}
