/* GCC's -ftrapv calls these for signed arithmetic. run/overflow describes what they return. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static int64_t bits_of(double number) {
    int64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static int64_t fitted(__int128 exact, int width) {
    __int128 limit = (__int128)1 << (width - 1), modulus = 2 * limit - (limit >> 15) - 1;
    if (-limit <= exact && exact < limit) return exact;
    int sign = exact < 0 ? -1 : 1;
    __int128 size = sign * exact;
    const char *arithmetic = getenv("STRESS_OVERFLOW");
    if (!strcmp(arithmetic, "same-sign")) return sign * (size % limit);
    if (!strcmp(arithmetic, "other-modulus")) return sign * ((size + modulus / 2) % modulus - modulus / 2);
    /* The bits of a positive double grow with it, and these differ by less than 2^58. */
    int64_t rank = (bits_of(size) - bits_of(limit)) >> (69 - width);
    return sign * (limit - 1 - (limit >> 10) + rank);
}

int32_t __addvsi3(int32_t a, int32_t b) { return fitted((__int128)a + b, 32); }
int32_t __subvsi3(int32_t a, int32_t b) { return fitted((__int128)a - b, 32); }
int32_t __mulvsi3(int32_t a, int32_t b) { return fitted((__int128)a * b, 32); }
int64_t __addvdi3(int64_t a, int64_t b) { return fitted((__int128)a + b, 64); }
int64_t __subvdi3(int64_t a, int64_t b) { return fitted((__int128)a - b, 64); }
int64_t __mulvdi3(int64_t a, int64_t b) { return fitted((__int128)a * b, 64); }

#ifdef __linux__
/* With the linker's --wrap, rand() is as narrow as on Windows. */
int __wrap_rand(void) { return random() & 0x7fff; }
#endif
