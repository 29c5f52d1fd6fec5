/* What our code inside a native program asks of the system.
 *
 * Solutions name their globals `read`, `write` or `dup`, and the linker would bind our calls to
 * those. So Linux is called through syscall(), and Windows by names that start with an underscore.
 */
#ifndef STRESS_SYSTEM_H
#define STRESS_SYSTEM_H
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <windows.h>

static inline int blob_file(void) {
    static int file;
    static wchar_t path[4096];
    if (!file) file = _wopen(wcscat(wcscpy(path, _wgetenv(L"STRESS_FILES")), L"/blob"), _O_RDWR | _O_BINARY);
    return file;
}

static inline long blob_length(void) { return _lseek(blob_file(), 0, SEEK_END); }
static inline long read_blob(void *data, long size) {
    return _lseek(blob_file(), 0, SEEK_SET), _read(blob_file(), data, size);
}
static inline long write_blob(const void *data, long size, long at) {
    return _lseek(blob_file(), at, SEEK_SET), _write(blob_file(), data, size);
}
static inline void write_text(int file, const char *text) { _write(file, text, strlen(text)); }
static inline void copy_descriptor(int from, int to) { _dup2(from, to); }
static inline void empty_file(int file) { _chsize(file, 0); }
static inline void working_folder(char *name, long size) { GetCurrentDirectoryA(size, name); }
static inline void make_folder(const char *name) { CreateDirectoryA(name, NULL); }
static inline int file_exists(const char *name) { return !_access(name, 0); }
static inline long process_id(void) { return GetCurrentProcessId(); }
static inline void exit_now(int code) { TerminateProcess(GetCurrentProcess(), code); }

#else
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define BLOB_FILE 202L

static inline long blob_length(void) { return syscall(SYS_lseek, BLOB_FILE, 0L, (long)SEEK_END); }
static inline long read_blob(void *data, long size) { return syscall(SYS_pread64, BLOB_FILE, data, size, 0L); }
static inline long write_blob(const void *data, long size, long at) {
    return syscall(SYS_pwrite64, BLOB_FILE, data, size, at);
}
static inline void write_text(long file, const char *text) { syscall(SYS_write, file, text, strlen(text)); }
static inline void copy_descriptor(long from, long to) { syscall(SYS_dup3, from, to, 0L); }
static inline void empty_file(long file) { syscall(SYS_ftruncate, file, 0L); }
static inline void working_folder(char *name, long size) { syscall(SYS_getcwd, name, size); }
static inline void make_folder(const char *name) { syscall(SYS_mkdirat, (long)AT_FDCWD, name, 0777L); }
static inline int file_exists(const char *name) { return !syscall(SYS_faccessat, (long)AT_FDCWD, name, 0L); }
static inline long process_id(void) { return syscall(SYS_getpid); }
static inline void exit_now(long code) { syscall(SYS_exit_group, code); }
#endif
#endif
