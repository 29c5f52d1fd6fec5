/* Joins each case to the partner server's case, by two new pipes. run/pair.py says why.
 *
 * Each server makes the pipe that its case prints to, and sends the partner the end to read from.
 * So the two servers keep in step, and a case sees an end of file once the other case has ended.
 */
#include <sys/socket.h>

static long partner = -1;
static int case_input, case_output;
/* Both cases run on one processor. Waking another would take longer than a query does. */
static struct place {
    uint32_t server, processor;
} place;

static void meet_partner(void) {
    int ends[2];
    struct place theirs;
    struct {
        struct cmsghdr header;
        int descriptor;
    } attached = {{.cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS}};
    struct iovec data = {&place, sizeof place};
    struct msghdr message = {
        .msg_iov = &data, .msg_iovlen = 1, .msg_control = &attached, .msg_controllen = sizeof attached};
    must(syscall(SYS_pipe2, ends, 0L));
    attached.descriptor = ends[0];
    place.server = syscall(SYS_getpid);
    syscall(SYS_getcpu, &place.processor, NULL, NULL);
    must(syscall(SYS_sendmsg, partner, &message, 0L));
    syscall(SYS_close, (long)ends[0]);
    data.iov_base = &theirs;
    if (syscall(SYS_recvmsg, partner, &message, 0L) != sizeof theirs) must(-1);
    case_input = attached.descriptor, case_output = ends[1];
    if (theirs.server > place.server) place = theirs;
}

static void close_case_pipes(void) {
    syscall(SYS_close, (long)case_input);
    syscall(SYS_close, (long)case_output);
}

static void enter_dialogue(void) {
    uint64_t processors[16] = {0};
    processors[place.processor / 64 % 16] = 1ULL << place.processor % 64;
    syscall(SYS_sched_setaffinity, 0L, sizeof processors, processors);
    syscall(SYS_dup3, (long)case_input, 0L, 0L);
    syscall(SYS_dup3, (long)case_output, 1L, 0L);
    syscall(SYS_close, partner);
    close_case_pipes();
}
