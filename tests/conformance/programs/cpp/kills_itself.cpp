// expect: RE
#include <cstdio>
#include <csignal>

int main() {
    raise(SIGKILL);
}
