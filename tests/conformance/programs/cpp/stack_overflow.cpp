// expect: RE
#include <cstdio>

int descend(int depth) {
    volatile int frame[32] = {depth};
    return depth < 0 ? 0 : descend(depth + 1) + frame[0];
}

int main() {
    return descend(0);
}
