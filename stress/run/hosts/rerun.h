/* Runs a statically linked program again and again in one process, for fork_server.c.
 *
 * All of such a program's state, its libraries' too, is in its data, its heap and its stack. These
 * are saved before the first initializer. The last step of `exit` jumps back, and they are restored.
 * Where that might not be all, the server ends without a record, and the toolkit goes on with forks.
 */
#include <alloca.h>
#include <malloc.h>
#include <setjmp.h>
#include <stdio.h>
#include <sys/mman.h>

/* Kernels for ARM have pages of 4, 16 or 64 KB. A solution may not use this name for its own. */
int __getpagesize(void) __attribute__((const));
#define PAGE ((long)__getpagesize())

enum { MOST_DATA = 1 << 20, MOST_STACK = 1 << 15, MOST_ZEROED_PAGES = 64 };
/* Pages that every case touches, as of a global array of vectors, are cheaper to clear than to
 * fault in again. So up to this many are kept, for this many cases. */
enum { MOST_KEPT_PAGES = 1 << 13, KEPT_CASES = 256 };
enum { MOST_DESCRIPTORS = 64 };
/* A program that grows by more in one batch leaks, or gains little from sharing a process. */
enum { MOST_KILOBYTES = 1 << 16 };

extern char __data_start[], _edata[], _end[], *__libc_stack_end;
extern char _DYNAMIC[] __attribute__((weak)), __libc_single_threaded __attribute__((weak));

/* Memory of which only the pages in use at the start are copied. The others hold zeros. */
struct region {
    char *start, *copy;
    long pages;
    unsigned char *was_used, *is_used;
};

/* In a mapping of its own, which is not restored. */
static struct saved {
    jmp_buf after_case;
    char *stack_start, *data_end, *heap_end;
    long process, free_descriptor, exit_code, streak;
    struct region globals, heap;
    char was_open[MOST_DESCRIPTORS], stack[MOST_STACK], data[MOST_DATA];
} *saved;

static void *mapped(long size) {
    long flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    return (void *)must(syscall(SYS_mmap, 0L, size + 1, (long)(PROT_READ | PROT_WRITE), flags, -1L, 0L));
}

static char *page_up(char *address) { return (char *)(((uintptr_t)address + PAGE - 1) & -PAGE); }

static void save_region(struct region *region, char *start, char *end) {
    long size = page_up(end) - start;
    *region = (struct region){start, mapped(size), size / PAGE, mapped(size / PAGE), mapped(size / PAGE)};
    must(syscall(SYS_mincore, start, size, region->was_used));
    for (long page = 0; page < region->pages; page++)
        if (region->was_used[page] & 1)
            __builtin_memcpy(region->copy + page * PAGE, start + page * PAGE, PAGE);
}

/* `streak` counts the cases in a row that left many pages. It is NULL where none may be dropped. */
static void restore_region(struct region region, long *streak) {
    long touched = 0, size = region.pages * PAGE;
    must(syscall(SYS_mincore, region.start, size, region.is_used));
    for (long page = 0; page < region.pages; page++) touched += region.is_used[page] & 1;
    int drops = streak && touched > MOST_ZEROED_PAGES;
    if (streak) *streak = drops ? *streak + 1 : 0;
    if (drops && touched <= MOST_KEPT_PAGES) drops = *streak % KEPT_CASES == 1;
    if (drops) must(syscall(SYS_madvise, region.start, size, (long)MADV_DONTNEED));
    for (long page = 0; page < region.pages; page++) {
        volatile long *to = (long *)(region.start + page * PAGE);
        long *from = (long *)(region.copy + page * PAGE);
        if (!drops && (region.was_used[page] | region.is_used[page]) & 1)
            __builtin_memcpy((long *)to, from, PAGE);
        /* The settings of `memcpy` were among the dropped pages, and it overruns without them. */
        else if (region.was_used[page] & 1)
            for (long word = 0; word < PAGE / (long)sizeof *to; word++) to[word] = from[word];
    }
}

static long lowest_free_descriptor(void) {
    long descriptor = syscall(SYS_dup, 2L);
    syscall(SYS_close, descriptor);
    return descriptor;
}

static void close_new_descriptors(void) {
    long lowest = lowest_free_descriptor();
    must(lowest - saved->free_descriptor); /* It closed one of its standard streams. */
    must(MOST_DESCRIPTORS - lowest);
    for (long descriptor = saved->free_descriptor; descriptor < lowest; descriptor++)
        if (!saved->was_open[descriptor]) syscall(SYS_close, descriptor);
}

static void note_exit_code(int code, void *unused) { saved->exit_code = code & 255; }

static void save_program(void) {
    char *data_end = page_up(_edata);
    if (_DYNAMIC || !&__libc_single_threaded || data_end - __data_start > MOST_DATA) must(-1);
    mallopt(M_MMAP_MAX, 0);
    on_exit(note_exit_code, NULL);
    saved = mapped(sizeof *saved);
    saved->process = syscall(SYS_getpid);
    saved->free_descriptor = lowest_free_descriptor();
    for (long descriptor = 0; descriptor < MOST_DESCRIPTORS; descriptor++)
        saved->was_open[descriptor] = syscall(SYS_fcntl, descriptor, (long)F_GETFD) >= 0;
    saved->data_end = data_end;
    saved->heap_end = (char *)syscall(SYS_brk, 0L);
    unsigned char is_used;
    char *heap = page_up(saved->heap_end);
    while (heap > page_up(_end) && syscall(SYS_mincore, heap - PAGE, PAGE, &is_used) == 0) heap -= PAGE;
    save_region(&saved->globals, data_end, _end);
    save_region(&saved->heap, heap, saved->heap_end);
    __builtin_memcpy(saved->data, __data_start, data_end - __data_start);
}

static void restore_program(void) {
    struct saved *kept = saved; /* The pointer is itself among the globals. */
    syscall(SYS_brk, kept->heap_end);
    __builtin_memcpy(__data_start, kept->data, kept->data_end - __data_start);
    restore_region(kept->heap, NULL);
    restore_region(kept->globals, &kept->streak);
}

__attribute__((noinline)) static void save_stack(void) {
    saved->stack_start = __builtin_frame_address(0);
    must(MOST_STACK - (__libc_stack_end - saved->stack_start));
    __builtin_memcpy(saved->stack, saved->stack_start, __libc_stack_end - saved->stack_start);
}

/* Like `fork`, it returns twice: true to run the case, and false once that has ended. */
__attribute__((noinline, returns_twice)) static int start_case_here(void) {
    if (_setjmp(saved->after_case)) return 0;
    save_stack();
    return 1;
}

__attribute__((noinline)) static void restore_stack(volatile char *room) {
    *room = 0;
    __builtin_memcpy(saved->stack_start, saved->stack, __libc_stack_end - saved->stack_start);
    _longjmp(saved->after_case, 1);
}

__attribute__((destructor(101))) static void end_case_here(void) {
    if (!saved || saved->process != syscall(SYS_getpid)) return;
    fflush(NULL);
    if (!__libc_single_threaded) must(-1);
    restore_stack(alloca(MOST_STACK)); /* Its own frame must lie below all that it overwrites. */
}
