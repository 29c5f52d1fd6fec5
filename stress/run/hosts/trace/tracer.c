/* The calls that -fsanitize-coverage=trace-pc,trace-cmp makes. __init__.py describes the blobs.
 *
 * Like fork_server.c, it goes through syscall(), as solutions name their globals `read` or `write`.
 */
#define _GNU_SOURCE
#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { BLOB = 202, MOST_SITES = 1 << 13, MOST_CODE_BYTES = 1 << 22 };

struct site {
    int64_t count, left, right;
};

static struct {
    int64_t steps, addresses[MOST_SITES];
} order;
static struct {
    int64_t is_cut_short;
    struct site sites[MOST_SITES];
} report;
/* By distance from the first site. 0 is no site, such as one in a library's header. */
static uint16_t numbers[MOST_CODE_BYTES];
static long order_size, site_count;

__attribute__((destructor(101))) static void finish(void) {
    long size = sizeof report.is_cut_short + site_count * sizeof(struct site);
    if (site_count) syscall(SYS_pwrite64, (long)BLOB, &report, size, order_size);
}

/* After the fork server, and before any static initializer. */
__attribute__((constructor(102))) static void start(void) {
    order_size = syscall(SYS_pread64, (long)BLOB, &order, sizeof order, 0L);
    site_count = order_size > 0 ? order_size / 8 - 1 : 0;
    for (long site = 0; site < site_count; site++) {
        uint64_t distance = order.addresses[site] - order.addresses[0];
        if (distance < MOST_CODE_BYTES) numbers[distance] = site + 1;
    }
}

static struct site *site_at(void *address) {
    uint64_t distance = (uintptr_t)address - order.addresses[0];
    return distance < MOST_CODE_BYTES && numbers[distance] ? report.sites + numbers[distance] - 1 : 0;
}

static uint64_t gap(int64_t left, int64_t right) {
    return left < right ? (uint64_t)right - left : (uint64_t)left - right;
}

static void compare(void *address, int64_t left, int64_t right) {
    struct site *site = site_at(address);
    if (!site) return;
    if (!site->count++ || gap(left, right) < gap(site->left, site->right))
        site->left = left, site->right = right;
}

void __sanitizer_cov_trace_pc(void) {
    struct site *site = site_at(__builtin_return_address(0));
    if (site) site->count++;
    if (site_count && --order.steps < 0) {
        report.is_cut_short = 1;
        finish();
        syscall(SYS_exit_group, 0L);
    }
}

#define COMPARISON(name, type) \
    void __sanitizer_cov_trace_##name(type left, type right) { \
        compare(__builtin_return_address(0), left, right); \
    }
COMPARISON(cmp1, int8_t)
COMPARISON(cmp2, int16_t)
COMPARISON(cmp4, int32_t)
COMPARISON(cmp8, int64_t)
COMPARISON(const_cmp1, int8_t)
COMPARISON(const_cmp2, int16_t)
COMPARISON(const_cmp4, int32_t)
COMPARISON(const_cmp8, int64_t)

/* Each arm of a switch is a block, and its label is among the numbers of the source. */
void __sanitizer_cov_trace_switch(uint64_t value, void *labels) {}
void __sanitizer_cov_trace_cmpf(float left, float right) {}
void __sanitizer_cov_trace_cmpd(double left, double right) {}
