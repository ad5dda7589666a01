#include "bench/base/interrupt.h"

#include <signal.h>
#include <stdio.h>

static volatile sig_atomic_t requested; /* the signal's number */

static void on_signal(int number)
{
    if (!requested || number != SIGINT)
        requested = number;
}

void interrupt_catch(void)
{
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    struct sigaction hang_up;
    if (sigaction(SIGHUP, nullptr, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) /* as under nohup */
        sigaction(SIGHUP, &action, nullptr);
}

bool interrupt_requested(void)
{
    return requested;
}

bool interrupt_is_termination(void)
{
    return requested && requested != SIGINT;
}

void interrupt_end_process(void)
{
    fflush(stdout);
    signal(requested, SIG_DFL);
    raise(requested);
}
