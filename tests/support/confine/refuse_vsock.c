/* Runs a command that can open no vsock socket, nor can its children. A network namespace does not cover vsock.
 * With no command, it only tells by its exit status whether that holds already. */
#include <errno.h>
#include <seccomp.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

static bool load_filter(void)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    /* The kernel reads only the argument's low half. io_uring is another way to make a socket. */
    struct scmp_arg_cmp is_vsock = {.arg = 0, .op = SCMP_CMP_MASKED_EQ, .datum_a = UINT32_MAX, .datum_b = AF_VSOCK};
    bool ok = filter && seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(socket), 1, &is_vsock) == 0 &&
              seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(io_uring_setup), 0) == 0 &&
              seccomp_load(filter) == 0;
    seccomp_release(filter);
    return ok;
}

static bool is_refused(void)
{
    return socket(AF_VSOCK, SOCK_STREAM, 0) < 0 && errno == EPERM;
}

int main(int argc, char **argv)
{
    if (argc < 2)
        return !is_refused();
    if (!load_filter() || !is_refused()) {
        fputs("refuse_vsock: seccomp cannot refuse vsock sockets here\n", stderr);
        return 1;
    }
    execvp(argv[1], argv + 1);
    perror(argv[1]);
    return 127;
}
