/* Gives a native generator a clock and entropy that follow its seed. Other programs get the real
 * ones, but for `time`.
 *
 * The linker's --wrap sends the program's calls here. This file is linked after the program's own
 * code and before any library, which recorder.c relies on.
 */
#define _GNU_SOURCE
#define _CRT_RAND_S
#include <stdint.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>

#include "../system.h"
#include "recorder.h"

#define BILLION 1000000000ULL
/* The clock, as __init__.py describes it. Times are in nanoseconds. */
enum { TICK = 1009, EARLY_LOOKS = 4096, GRACE = 200000000, LOOKS_PER_READING = 256 };
enum { MOST_SHIFT_SECONDS = 256 };

clock_t __real_clock(void);

static uint64_t seed, entropy;

static int is_seeded(void) {
    static int state; /* 0 until the blob was looked for, then 1 with a seed and -1 without. */
    char start[32] = {0};
    if (!state) {
        int found = getenv("STRESS_DRAWS") && read_blob(start, 31) > 0;
        seed = entropy = strtoull(start, NULL, 16);
        state = found ? 1 : -1;
    }
    return state > 0;
}

/* SplitMix64. */
uint64_t stress_next_bits(uint64_t *state) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

/* Neighbouring seeds get distant times: a weak engine's first numbers follow its seed closely. */
static uint64_t scattered(uint64_t below) { return seed * 2654435761 % below; }

static int64_t elapsed_nanoseconds(void) {
    static int64_t looks, started, elapsed;
    if (!looks) started = __real_clock();
    elapsed += ++looks < EARLY_LOOKS ? TICK : 1;
    if (looks >= LOOKS_PER_READING && looks % LOOKS_PER_READING) return elapsed;
    int64_t slowed = ((__real_clock() - started) * (int64_t)(BILLION / CLOCKS_PER_SEC) - GRACE) / 2;
    return elapsed = slowed > elapsed ? slowed : elapsed;
}

/* It starts early in its second, for a guard that counts whole seconds. */
static int64_t seeded_nanoseconds(void) {
    return (BILLION + scattered(1 << 30)) * BILLION + scattered(BILLION / 2 - 63) + elapsed_nanoseconds();
}

/* It starts below 10 ms, as a guard may compare it with a constant. */
static int64_t seeded_processor_time(void) { return scattered(9999991) + elapsed_nanoseconds(); }

#ifdef _WIN32
static int64_t nanoseconds(int is_steady) {
    if (is_seeded()) return seeded_nanoseconds();
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    if (is_steady) return (stress_number)ticks.QuadPart * BILLION / rate.QuadPart;
    GetSystemTimeAsFileTime((FILETIME *)&ticks);
    return (ticks.QuadPart - 11644473600 * 10000000) * 100; /* It counts from 1601. */
}

unsigned __wrap__ZNSt13random_device9_M_getvalEv(void *device) {
    unsigned bits;
    return is_seeded() ? stress_next_bits(&entropy) : (rand_s(&bits), bits);
}

time_t __wrap_time(time_t *);
time_t __wrap__time64(time_t *result) { return __wrap_time(result); }
time_t (*__wrap___imp__time64)(time_t *) = __wrap_time;

#else
int __real_clock_gettime(clockid_t, struct timespec *);
int __real_gettimeofday(struct timeval *, void *);
__attribute__((weak)) unsigned __real__ZNSt13random_device9_M_getvalEv(void *);

int __wrap_clock_gettime(clockid_t kind, struct timespec *now) {
    if (!is_seeded()) return __real_clock_gettime(kind, now);
    int is_processor = kind == CLOCK_PROCESS_CPUTIME_ID || kind == CLOCK_THREAD_CPUTIME_ID;
    int64_t nanoseconds = is_processor ? seeded_processor_time() : seeded_nanoseconds();
    *now = (struct timespec){nanoseconds / BILLION, nanoseconds % BILLION};
    return 0;
}

static int64_t nanoseconds(int is_steady) {
    struct timespec now;
    __wrap_clock_gettime(is_steady ? CLOCK_MONOTONIC : CLOCK_REALTIME, &now);
    return now.tv_sec * BILLION + now.tv_nsec;
}

int __wrap_gettimeofday(struct timeval *now, void *zone) {
    if (!is_seeded()) return __real_gettimeofday(now, zone);
    int64_t micros = seeded_nanoseconds() / 1000;
    *now = (struct timeval){micros / 1000000, micros % 1000000};
    return 0;
}

ssize_t __wrap_getrandom(unsigned char *bytes, size_t size, unsigned flags) {
    if (!is_seeded()) return syscall(SYS_getrandom, bytes, size, (long)flags);
    for (size_t at = 0; at < size; at++) bytes[at] = stress_next_bits(&entropy);
    return size;
}

/* What std::random_device returns, in libstdc++ and in libc++. */
unsigned __wrap__ZNSt13random_device9_M_getvalEv(void *device) {
    return is_seeded() ? stress_next_bits(&entropy) : __real__ZNSt13random_device9_M_getvalEv(device);
}

unsigned __wrap__ZNSt3__113random_deviceclEv(void *device) {
    unsigned bits = 0;
    __wrap_getrandom((unsigned char *)&bits, sizeof bits, 0);
    return bits;
}
#endif

/* std::chrono's system_clock::now() and steady_clock::now(). */
int64_t __wrap__ZNSt6chrono3_V212system_clock3nowEv(void) { return nanoseconds(0); }
int64_t __wrap__ZNSt6chrono3_V212steady_clock3nowEv(void) { return nanoseconds(1); }

/* A judge runs its tests in different seconds, and we run thousands in one. So each run goes back
 * by a few minutes at most, which gives `srand(time(0))` another seed. */
time_t __wrap_time(time_t *result) {
    static int shift = -1;
    uint64_t exact = nanoseconds(0);
    time_t now = exact / BILLION;
    if (shift < 0) shift = is_seeded() ? 0 : stress_next_bits(&exact) % MOST_SHIFT_SECONDS;
    now -= shift;
    return result ? *result = now : now;
}

clock_t __wrap_clock(void) {
    return is_seeded() ? (clock_t)(seeded_processor_time() / (BILLION / CLOCKS_PER_SEC)) : __real_clock();
}

int __wrap_getpid(void) { return is_seeded() ? 1 + (int)scattered(4194301) : process_id(); }
