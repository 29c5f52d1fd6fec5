/* Prints a native program's stacks, as __init__.py describes them. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>
#include <unwind.h>

struct text {
    char bytes[1024];
    int length;
};

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *frame, void *sink) {
    struct text *text = sink;
    int was_interrupted;
    unsigned long address = _Unwind_GetIPInfo(frame, &was_interrupted);
    /* A return address is just after its call, and may belong to the next line. */
    text->length += sprintf(text->bytes + text->length, "0x%lx\n", address - !was_interrupted);
    return text->length < 600 ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void print_stack(void) {
    struct text text;
    text.length = sprintf(text.bytes, "\nStack (most recent call first):\n");
    _Unwind_Backtrace(add_frame, &text);
    syscall(SYS_write, 2L, text.bytes, (long)text.length);
}

static void on_signal(int number) {
    print_stack();
    if (number != SIGPROF) raise(number);
}

/* With a priority, it would run before a static program can be unwound. */
__attribute__((constructor)) static void start(void) {
    static char spare_stack[1 << 16]; /* The program's own may have overflowed. */
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
    const char *interval = getenv("STRESS_STACKS");
    long microseconds = interval ? atol(interval) : 0;
    /* The first unwinding allocates memory, which a signal's handler must not do. */
    _Unwind_Backtrace(add_frame, &(struct text){0});
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK | SA_RESTART};
    sigaction(SIGPROF, &action, NULL);
    action.sa_flags |= SA_RESETHAND;
    for (int each = 0; each < 6; each++) sigaction(crashes[each], &action, NULL);
    atexit(print_stack);
    setitimer(ITIMER_PROF, &(struct itimerval){{0, microseconds}, {0, microseconds}}, NULL);
}
