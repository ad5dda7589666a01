#include "bench/measure/progress.h"

#include "bench/base/clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BAR_CELLS = 20 };

/* Drawing the bar makes the terminal work, on the cores that a software driver is being timed on. */
static const double REDRAW_S = 0.25;

static bool is_capable_terminal(FILE *stream)
{
    const char *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(terminal && strcmp(terminal, "dumb") == 0);
}

bool stream_takes_color(FILE *stream)
{
    const char *no_color = getenv("NO_COLOR");
    return is_capable_terminal(stream) && !(no_color && *no_color);
}

Progress progress_open(const char *prefix)
{
    return (Progress){.bar = !prefix && is_capable_terminal(stderr),
                      .color = stream_takes_color(stderr),
                      .prefix = prefix ? prefix : ""};
}

void progress_stage(Progress *progress, const char *name)
{
    progress->stage = name;
    progress->drawn_s = 0;
    if (progress->bar)
        progress_update(progress, 0, NAN);
    else
        fprintf(stderr, "%s%s\n", progress->prefix, name);
}

void progress_update(Progress *progress, double done, double left_s)
{
    if (!progress->bar || wall_seconds() - progress->drawn_s < REDRAW_S)
        return;
    progress->drawn_s = wall_seconds();

    static const char full[BAR_CELLS + 1] = "====================";
    int cells = (int)lround(fmin(done, 1) * BAR_CELLS);
    char left[32] = "";
    if (!isnan(left_s))
        snprintf(left, sizeof left, "%.0f s left", ceil(fmax(left_s, 0)));
    fprintf(stderr, "\r[%s%-*.*s%s] %-40.40s %-14s", progress->color ? "\033[36m" : "", BAR_CELLS, cells, full,
            progress->color ? "\033[0m" : "", progress->stage, left);
}

void progress_close(Progress *progress)
{
    if (progress->bar)
        fprintf(stderr, "\r%79s\r", "");
}
