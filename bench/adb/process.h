/* A child process that can be talked to, and that is never waited for without a limit. */
#pragma once

#include "bench/base/arena.h"

#include <stdio.h>
#include <sys/types.h>

/* It must stay at its address from start to finish. */
typedef struct {
    FILE *input;       /* unbuffered; writing to a child that has gone fails, with no signal */
    FILE *output;      /* reading fails after `patience_s` of silence; after an interrupt, of 3 s at most */
    double patience_s; /* the caller's to set */
    bool timed_out, interrupted;

    pid_t pid; /* zero when none runs */
    int input_fd, output_fd, complaints_fd;
} Process;

typedef struct {
    int status;       /* as a shell gives it: 128 and a signal's number for a child that was killed */
    char *output;     /* what had not been read */
    char *complaints; /* the end of its standard error */
    bool timed_out, interrupted;
} ProcessEnd;

/* Finds argv[0] on PATH and uses no shell. The child has a process group of its own, so that the terminal's Ctrl-C
 * reaches the parent alone. On failure errno says why. */
bool process_start(Process *process, const char *const *argv, double patience_s);

/* Closes the child's input and reads its output to the end. Kills it if that fails. */
ProcessEnd process_finish(Process *process, Arena *arena);
