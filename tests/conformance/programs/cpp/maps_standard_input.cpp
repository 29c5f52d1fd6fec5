// expect: AC
#include <cstdio>
#include <sys/mman.h>
#include <sys/stat.h>

int main() {
    struct stat status;
    fstat(0, &status);
    char* text = (char*)mmap(nullptr, status.st_size, PROT_READ, MAP_SHARED, 0, 0);
    int a, b, rest;
    if (sscanf(text, "%d %d %d", &a, &b, &rest) != 2) return 1;
    printf("%d\n", a + b);
}
