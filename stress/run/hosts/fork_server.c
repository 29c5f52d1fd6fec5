/* The warm server for native programs; protocol.py describes what it reads and writes.
 *
 * It is linked into the solution and runs before any static initializer. Started as a server, it
 * forks once per case and each child returns into an untouched program. Otherwise it does nothing.
 * Warm Python loads it as a library and calls serve() itself. With STRESS_RERUN, see rerun.h.
 *
 * Solutions name their globals `read`, `pipe` or `wait`, and the linker would bind our calls to
 * those, so this file goes through syscall(), or outside Linux through dlsym(). It leaves the heap
 * and stdio alone.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef NOT_LINUX
#include "posix_calls.h"
#else
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

enum { GO, DONE, JOBS, RESULTS, BLOB, CHANNEL_COUNT };
enum { CASE_BLOB = 202, ARGUMENT_BYTES = 1 << 17 };
enum { FLOOD_KEPT = 1 << 16, STDERR_KEPT = 1 << 18, STATUS_BYTES = 24, RESULTS_BYTES = 1 << 26 };

struct batch {
    int64_t count, stop_at_failure, seconds, output_limit, file_limit;
};

struct job {
    int64_t input_size, arguments_size, blob_size;
};

struct record {
    int64_t code, micros, kilobytes, out_size, err_size, out_kept, err_kept, blob_size, dirty;
};

static long channels[CHANNEL_COUNT];
static long folder, piped;
static struct job job;
#ifndef AS_LIBRARY
static
#endif
char arguments[ARGUMENT_BYTES];

/* The server's own failure ends it without a record, so that it never becomes a verdict. */
static long must(long result) {
    if (result < 0) syscall(SYS_exit_group, 1L);
    return result;
}

#if defined __GLIBC__ && !defined AS_LIBRARY && !defined NOT_LINUX
#define CAN_RERUN
#include "rerun.h"
#endif

#ifdef NOT_LINUX
static long partner = -1;
#define meet_partner() (void)0
#define enter_dialogue() (void)0
#define close_case_pipes() (void)0
#else
#include "partner.h"
#endif

static void read_at(long file, void *data, long size, long at) {
    if (syscall(SYS_pread64, file, data, size, at) != size) must(-1);
}

static void write_at(long file, const void *data, long size, long at) {
    if (syscall(SYS_pwrite64, file, data, size, at) != size) must(-1);
}

static void copy(long from, long from_at, long to, long to_at, long size) {
    static char buffer[1 << 16];
    for (long done = 0; done < size; done += sizeof buffer) {
        long part = size - done < (long)sizeof buffer ? size - done : (long)sizeof buffer;
        read_at(from, buffer, part, from_at + done);
        write_at(to, buffer, part, to_at + done);
    }
}

static long load_job(long at) {
    read_at(channels[JOBS], &job, sizeof job, at);
    at += sizeof job;
    for (long stream = piped ? 2 : 0; stream < 3; stream++) {
        must(syscall(SYS_ftruncate, stream, stream ? 0L : job.input_size));
        must(syscall(SYS_lseek, stream, 0L, (long)SEEK_SET));
    }
    copy(channels[JOBS], at, 0, 0, job.input_size);
    at += job.input_size;
    must(ARGUMENT_BYTES - job.arguments_size);
    if (job.arguments_size) read_at(channels[JOBS], arguments, job.arguments_size, at);
    at += job.arguments_size;
    if (job.blob_size) must(syscall(SYS_ftruncate, channels[BLOB], job.blob_size));
    copy(channels[JOBS], at, channels[BLOB], 0, job.blob_size);
    return at + job.blob_size;
}

static void limit(long kind, uint64_t most) {
    uint64_t soft_and_hard[] = {most, most + 1};
    syscall(SYS_prlimit64, 0L, kind, soft_and_hard, NULL);
}

static void enter_case(const struct batch *batch) {
    syscall(SYS_prctl, (long)PR_SET_PDEATHSIG, (long)SIGKILL);
    syscall(SYS_close, folder);
    for (int channel = 0; channel < BLOB; channel++) syscall(SYS_close, channels[channel]);
    /* dup3 fails if the blob is in its place already. */
    if (!job.blob_size || syscall(SYS_dup3, channels[BLOB], (long)CASE_BLOB, 0L) >= 0)
        syscall(SYS_close, channels[BLOB]);
    limit(RLIMIT_CPU, batch->seconds);
    limit(RLIMIT_FSIZE, batch->file_limit);
}

/* Whether the case left a process or a file behind. */
static int is_dirty(void) {
    enum { DOT_ENTRIES_SIZE = 48 };
    char entries[512];
    if (syscall(SYS_wait4, -1L, NULL, (long)WNOHANG, NULL) >= 0) return 1;
    syscall(SYS_lseek, folder, 0L, (long)SEEK_SET);
    return syscall(SYS_getdents64, folder, entries, sizeof entries) != DOT_ENTRIES_SIZE;
}

static int64_t micros_of(const struct rusage *used) {
    return (used->ru_utime.tv_sec + used->ru_stime.tv_sec) * 1000000 + used->ru_utime.tv_usec +
           used->ru_stime.tv_usec;
}

static struct record record_of(long code, int64_t micros, long kilobytes, long output_limit) {
    struct record record = {code, micros, kilobytes};
    record.out_size = piped ? 0 : must(syscall(SYS_lseek, 1L, 0L, (long)SEEK_END));
    record.err_size = must(syscall(SYS_lseek, 2L, 0L, (long)SEEK_END));
    int cut = record.out_size > output_limit && record.out_size > FLOOD_KEPT;
    record.out_kept = cut ? FLOOD_KEPT : record.out_size;
    record.err_kept = record.err_size > STDERR_KEPT ? STDERR_KEPT : record.err_size;
    long blob_end = job.blob_size ? must(syscall(SYS_lseek, channels[BLOB], 0L, (long)SEEK_END)) : 0;
    record.blob_size = blob_end > job.blob_size ? blob_end - job.blob_size : 0;
    record.dirty = is_dirty();
    return record;
}

static struct record await_record(long pid, long output_limit) {
    int status;
    struct rusage used;
    must(syscall(SYS_wait4, pid, &status, 0L, &used));
    long code = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    #ifdef __APPLE__
    used.ru_maxrss /= 1024;
#endif
    return record_of(code, micros_of(&used), used.ru_maxrss, output_limit);
}

static long post(const struct record *record, long at) {
    write_at(channels[RESULTS], record, sizeof *record, at);
    at += sizeof *record;
    copy(1, 0, channels[RESULTS], at, record->out_kept);
    at += record->out_kept;
    copy(2, record->err_size - record->err_kept, channels[RESULTS], at, record->err_kept);
    at += record->err_kept;
    copy(channels[BLOB], job.blob_size, channels[RESULTS], at, record->blob_size);
    return at + record->blob_size;
}

/* Returns true in a case's process. */
static int run_batch(void) {
    struct batch batch;
    read_at(channels[JOBS], &batch, sizeof batch, 0);
    long job_at = sizeof batch, results_at = STATUS_BYTES;
    for (int64_t index = 0; index < batch.count && results_at <= RESULTS_BYTES; index++) {
        job_at = load_job(job_at);
        if (partner >= 0) meet_partner();
        long pid = must(fork());
        if (pid == 0) {
            if (partner >= 0) enter_dialogue();
            enter_case(&batch);
            return 1;
        }
        if (partner >= 0) close_case_pipes();
        int64_t running[] = {index, pid};
        write_at(channels[RESULTS], running, sizeof running, 0);
        struct record record = await_record(pid, batch.output_limit);
        results_at = post(&record, results_at);
        if (record.dirty || (record.code && batch.stop_at_failure)) break;
    }
    return 0;
}

#ifdef CAN_RERUN
/* Returns true to run a case. */
static int rerun_batch(void) {
    struct batch batch;
    struct rusage used;
    read_at(channels[JOBS], &batch, sizeof batch, 0);
    limit(RLIMIT_FSIZE, 2 * (batch.file_limit + RESULTS_BYTES));
    syscall(SYS_getrusage, (long)RUSAGE_SELF, &used);
    long job_at = sizeof batch, results_at = STATUS_BYTES, idle = used.ru_maxrss;
    for (int64_t index = 0; index < batch.count && results_at <= RESULTS_BYTES; index++) {
        int64_t running[] = {index, saved->process}, before = micros_of(&used);
        restore_program();
        job_at = load_job(job_at);
        if (job.blob_size) syscall(SYS_dup3, channels[BLOB], (long)CASE_BLOB, 0L);
        write_at(channels[RESULTS], running, sizeof running, 0);
        if (start_case_here()) return 1;
        syscall(SYS_getrusage, (long)RUSAGE_SELF, &used);
        close_new_descriptors();
        must(MOST_KILOBYTES - (used.ru_maxrss - idle));
        int64_t micros = micros_of(&used) - before;
        struct record record = record_of(saved->exit_code, micros, used.ru_maxrss, batch.output_limit);
        results_at = post(&record, results_at);
        if (record.dirty || (record.code && batch.stop_at_failure)) break;
    }
    return 0;
}
#endif

/* Returns in each case's process, with the size of its arguments. */
#ifndef AS_LIBRARY
static
#endif
int serve(void) {
    char *words = getenv("STRESS_CHANNELS");
    if (!words) return 0;
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        channels[channel] = strtol(words, &words, 10);
    unsetenv("STRESS_CHANNELS");
    if ((words = getenv("STRESS_PARTNER"))) partner = strtol(words, NULL, 10);
    syscall(SYS_prctl, (long)PR_SET_CHILD_SUBREAPER, 1L);
    folder = must(syscall(SYS_openat, (long)AT_FDCWD, ".", (long)(O_RDONLY | O_DIRECTORY)));
    piped = syscall(SYS_lseek, 0L, 0L, (long)SEEK_CUR) < 0;
    int (*run)(void) = run_batch;
#ifdef CAN_RERUN
    if (getenv("STRESS_RERUN")) {
        unsetenv("STRESS_RERUN");
        save_program();
        run = rerun_batch;
    }
#endif
    char byte = '!';
    while (syscall(SYS_write, channels[DONE], &byte, 1L) == 1 &&
           syscall(SYS_read, channels[GO], &byte, 1L) == 1)
        if (run()) return job.arguments_size;
    return syscall(SYS_exit_group, 0L);
}

#ifndef AS_LIBRARY
/* `argc` cannot change, so the server's command ends with a blank for each of a case's arguments. */
__attribute__((constructor(101))) static void start(int count, char **words) {
    int size = serve();
    for (int at = size - 1; at >= 0; at--)
        if (at == 0 || !arguments[at - 1]) words[--count] = arguments + at;
}
#endif
