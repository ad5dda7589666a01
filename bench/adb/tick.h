/* Waits are counted in ticks, not in time, so that a spell under Ctrl-Z is not taken for the other end's silence. */
#pragma once

#include <poll.h>

enum { TICK_MS = 100 };

/* True as soon as the descriptor is ready. Otherwise a tick has passed, and is added to `waited_s`. */
static inline bool tick_until_ready(int fd, short events, double *waited_s)
{
    if (poll(&(struct pollfd){.fd = fd, .events = events}, 1, TICK_MS) > 0)
        return true;
    *waited_s += TICK_MS / 1000.0;
    return false;
}
