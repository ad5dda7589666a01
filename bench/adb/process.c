#include "bench/adb/process.h"

#include "bench/adb/tick.h"
#include "bench/base/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHUNK_BYTES = 1 << 16, OUTPUT_LIMIT_BYTES = 64 << 20, COMPLAINT_BYTES = 600 };

/* Long enough to get the last samples and tidy up. */
static const double interrupted_patience_s = 3;

static ssize_t read_output(void *context, char *bytes, size_t size)
{
    Process *process = context;
    for (double waited_s = 0; !process->timed_out && !process->interrupted;) {
        if (tick_until_ready(process->output_fd, POLLIN, &waited_s))
            return read(process->output_fd, bytes, size);
        process->interrupted = interrupt_requested() && waited_s >= interrupted_patience_s;
        process->timed_out = waited_s >= process->patience_s;
    }
    return -1;
}

static ssize_t write_input(void *context, const char *bytes, size_t size)
{
    const Process *process = context;
    ssize_t sent = send(process->input_fd, bytes, size, MSG_NOSIGNAL);
    return sent < 0 ? 0 : sent;
}

/* Returns an errno value. */
static int spawn(pid_t *pid, const char *const *argv, const int standard_fds[3])
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    for (int fd = 0; fd < 3; fd++)
        posix_spawn_file_actions_adddup2(&actions, standard_fds[fd], fd);
    int failure = posix_spawnp(pid, argv[0], &actions, &attributes, (char *const *)argv, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static void release(Process *process)
{
    if (process->input)
        fclose(process->input);
    if (process->output)
        fclose(process->output);
    close(process->input_fd);
    close(process->output_fd);
    close(process->complaints_fd);
    *process = (Process){};
}

bool process_start(Process *process, const char *const *argv, double patience_s)
{
    int input[2] = {-1, -1};
    int output[2] = {-1, -1};
    /* Standard error goes to a file, which cannot fill up while nobody reads it. */
    *process = (Process){.patience_s = patience_s,
                         .input = fopencookie(process, "w", (cookie_io_functions_t){.write = write_input}),
                         .output = fopencookie(process, "r", (cookie_io_functions_t){.read = read_output}),
                         .complaints_fd = memfd_create("complaints", MFD_CLOEXEC)};
    bool prepared = process->input && process->output && process->complaints_fd >= 0 &&
                    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, input) == 0 && pipe2(output, O_CLOEXEC) == 0;
    int failure = prepared ? spawn(&process->pid, argv, (int[]){input[0], output[1], process->complaints_fd}) : errno;
    close(input[0]);
    close(output[1]);
    process->input_fd = input[1];
    process->output_fd = output[0];
    if (!prepared || failure) {
        release(process);
        errno = failure;
        return false;
    }
    setvbuf(process->input, nullptr, _IONBF, 0);
    return true;
}

static char *read_rest(Process *process, Arena *arena)
{
    char *text = nullptr;
    size_t size = 0;
    do {
        text = arena_reserve(arena, text, size, CHUNK_BYTES + 1, 1);
        size += fread(text + size, 1, CHUNK_BYTES, process->output);
    } while (!feof(process->output) && !ferror(process->output) && size < OUTPUT_LIMIT_BYTES);
    text[size] = '\0';
    return text;
}

static char *read_complaints(const Process *process, Arena *arena)
{
    char *text = arena_allocate(arena, COMPLAINT_BYTES + 1, 1);
    off_t size = lseek(process->complaints_fd, 0, SEEK_END);
    if (pread(process->complaints_fd, text, COMPLAINT_BYTES, size > COMPLAINT_BYTES ? size - COMPLAINT_BYTES : 0) < 0)
        text[0] = '\0';
    return text;
}

ProcessEnd process_finish(Process *process, Arena *arena)
{
    shutdown(process->input_fd, SHUT_WR);
    ProcessEnd end = {.output = read_rest(process, arena)};
    if (!feof(process->output))
        kill(process->pid, SIGKILL);
    int status = 0;
    while (waitpid(process->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    end.status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    end.complaints = read_complaints(process, arena);
    end.timed_out = process->timed_out;
    end.interrupted = process->interrupted;
    release(process);
    return end;
}
