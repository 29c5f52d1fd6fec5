/* Lets a testlib checker serve as an ICPC output validator, with no change to its source.
 *
 * Before main, the program starts itself again with testlib's arguments: input, output, answer.
 * That second run turns testlib's exit code into 42 or 43. Valid as C and as C++; needs glibc. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { TESTLIB_OK = 0, TESTLIB_WA = 1, TESTLIB_PE = 2, TESTLIB_DIRT = 4, TESTLIB_EOF = 8 };
enum { JUDGE_ERROR = 1, ACCEPTED = 42, WRONG = 43 };

static void translate_exit_code(int code, void *unused) {
    (void)unused;
    fflush(NULL);
    if (code == TESTLIB_OK) _exit(ACCEPTED);
    if (code == TESTLIB_WA || code == TESTLIB_PE) _exit(WRONG);
    _exit(code == TESTLIB_DIRT || code == TESTLIB_EOF ? WRONG : JUDGE_ERROR);
}

__attribute__((constructor(101))) static void adapt(int argc, char **argv) {
    static char output[] = "/dev/stdin";
    if (getenv("TESTLIB_ADAPTED")) {
        on_exit(translate_exit_code, NULL);
        return;
    }
    if (argc >= 4 && setenv("TESTLIB_ADAPTED", "1", 1) == 0) {
        char *arguments[] = {argv[0], argv[1], output, argv[2], NULL};
        execv("/proc/self/exe", arguments);
    }
    fputs("usage: validator INPUT ANSWER FEEDBACK_DIR < OUTPUT\n", stderr);
    _exit(JUDGE_ERROR);
}
