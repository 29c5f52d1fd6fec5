// expect: CE
#include <cstdio>

int main() {
    return missing;  // fails here
}
