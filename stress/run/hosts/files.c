/* Serves a native program's files; files.py describes what it reads and writes.
 *
 * The linker's --wrap sends the program's calls here. It leaves the heap and stdio alone.
 */
#define _GNU_SOURCE
#undef _FILE_OFFSET_BITS
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unwind.h>

#include "system.h"

/* Copies of the descriptors, since the program may redirect the originals. */
enum { NOTES = 200, ANSWER = 201 };

FILE *__real_fopen(const char *, const char *);
FILE *__real_freopen(const char *, const char *, FILE *);
int __real_system(const char *), __real_remove(const char *), __real_rename(const char *, const char *);

static void say(const char *text) { write_text(NOTES, text); }

#ifdef _WIN32
#define NOWHERE "NUL"

static void say_calls(void) {}

static const char *stream_path(const char *name, const char *on_linux) {
    static char path[4096];
    return strcat(strcat(strcpy(path, getenv("STRESS_FILES")), "/"), name);
}
#else
#define NOWHERE "/dev/null"

__attribute__((weak)) void __sanitizer_symbolize_pc(void *, const char *, char *, size_t);

static _Unwind_Reason_Code say_frame(struct _Unwind_Context *frame, void *unused) {
    char places[4096] = {0};
    __sanitizer_symbolize_pc((void *)_Unwind_GetIP(frame), "\t%s:%l", places, sizeof places - 2);
    for (char *place = places; *place; place += strlen(place) + 1) say(place);
    return _URC_NO_REASON;
}

static void say_calls(void) {
    if (__sanitizer_symbolize_pc) _Unwind_Backtrace(say_frame, NULL);
}

static const char *stream_path(const char *name, const char *on_linux) { return on_linux; }
#endif

static int is_watching(void) {
    static int has_notes;
    if (!getenv("STRESS_WATCH")) return 0;
    if (!has_notes++) copy_descriptor(2, NOTES);
    return 1;
}

static void note(const char *kind, const char *name) {
    say("\nSTRESS-FILE\t");
    say(kind);
    say("\t");
    say(name);
    say_calls();
    say("\n");
}

static const char *last_part(const char *name) {
#ifdef _WIN32
    if (strrchr(name, '\\')) name = strrchr(name, '\\') + 1;
#endif
    const char *slash = strrchr(name, '/');
    return slash ? slash + 1 : name;
}

static char folder[4096];

/* The program may change to another before it opens a file. */
__attribute__((constructor(102))) static void note_folder(void) {
    if (getenv("STRESS_DIVERT") || getenv("STRESS_HIDDEN")) working_folder(folder, sizeof folder);
}

/* Makes the folders that lead to it if it is to be written. */
static const char *own_place(const char *name, int is_written) {
    static char path[2 * sizeof folder];
    if (!strncmp(name, folder, strlen(folder))) return name;
    strncat(strcat(strcpy(path, folder), "/"), name, sizeof folder - 2);
    for (char *at = path + strlen(folder) + 1; *at; at++) {
        if (*at == ':' || (*at == '.' && at[1] == '.')) *at = '_';
        if (!is_written || (*at != '/' && *at != '\\')) continue;
        char separator = *at;
        *at = 0;
        make_folder(path);
        *at = separator;
    }
    return path;
}

static int is_hidden(const char *name) {
    const char *at = getenv("STRESS_HIDDEN");
    for (size_t size = strlen(name); at && (at = strchr(at, '\n'));)
        if (!strncmp(++at, name, size) && at[size] == '\n') return 1;
    return 0;
}

static int is_named_by(const char *variable, const char *name) {
    const char *wanted = getenv(variable);
    if (!wanted) return 0;
    for (name = last_part(name);; name++) {
        if (*name >= '0' && *name <= '9') continue;
        if (*name != *wanted++) return 0;
        if (!*name) return 1;
    }
}

static const char *answer_path(void) {
    static int is_set_apart;
    if (!is_set_apart++) {
        empty_file(1);
        copy_descriptor(1, ANSWER);
        copy_descriptor(2, 1);
    }
    return stream_path("stdout", "/dev/fd/201");
}

static const char *placed(const char *name, const char *kind) {
    if (!name || !strncmp(name, "/dev/", 5) || !strncmp(name, "/proc/", 6)) return name;
    if (is_watching()) note(kind, name);
    int changes = *kind == 'w' || *kind == 'c';
    if (!changes && is_named_by("STRESS_INPUT", name)) return stream_path("stdin", "/dev/stdin");
    if (!changes && is_hidden(name)) return own_place(name, 0);
    if ((*kind == 'w' || *kind == 'e') && is_named_by("STRESS_OUTPUT", name)) return answer_path();
    if (!getenv("STRESS_DIVERT")) return name;
    const char *place = own_place(name, changes);
    return changes || file_exists(place) ? place : name;
}

static const char *kind_of(const char *mode) {
    return *mode != 'r' ? "write" : strchr(mode, '+') ? "either" : "read";
}

FILE *__wrap_fopen(const char *name, const char *mode) {
    return __real_fopen(placed(name, kind_of(mode)), mode);
}

FILE *__wrap_freopen(const char *name, const char *mode, FILE *stream) {
    if (stream == stderr && name && is_watching()) note("change", name);
    if (stream == stderr) return __real_freopen(getenv("STRESS_DIVERT") ? NOWHERE : name, mode, stream);
    return __real_freopen(placed(name, kind_of(mode)), mode, stream);
}

#ifndef _WIN32
/* File streams call this, and --wrap does not reach into a shared libstdc++. */
__attribute__((weak)) FILE *fopen64(const char *name, const char *mode) {
    return __wrap_fopen(name, mode);
}

int __wrap_open(const char *name, int flags, int permissions) {
    int access = flags & O_ACCMODE;
    int is_either = access == O_RDWR && !(flags & O_TRUNC);
    name = placed(name, access == O_RDONLY ? "read" : is_either ? "either" : "write");
    return syscall(SYS_openat, (long)AT_FDCWD, name, (long)flags, (long)permissions);
}

int __wrap_access(const char *name, int mode) {
    return syscall(SYS_faccessat, (long)AT_FDCWD, placed(name, "look"), (long)mode);
}

int __real_stat(const char *, void *);
int __wrap_stat(const char *name, void *status) { return __real_stat(placed(name, "look"), status); }

FILE *__wrap_freopen64(const char *, const char *, FILE *) __attribute__((alias("__wrap_freopen")));
int __wrap_open64(const char *, int, int) __attribute__((alias("__wrap_open")));
#endif

int __wrap_remove(const char *name) {
    if (is_named_by("STRESS_OUTPUT", name)) return 0;
    const char *place = placed(name, "change");
    return file_exists(place) || !file_exists(name) ? __real_remove(place) : 0;
}

int __wrap_rename(const char *from, const char *to) {
    char place[2 * sizeof folder] = {0};
    strncat(place, placed(from, "change"), sizeof place - 1);
    return __real_rename(place, placed(to, "change"));
}

int __wrap_system(const char *command) {
    if (!command || strncasecmp(command, "pause", 5) || !strchr(" >", command[5]))
        return __real_system(command);
    if (is_watching()) note("pause", "");
    return getenv("STRESS_SKIP_PAUSE") || is_watching() ? 0 : __real_system(command);
}
