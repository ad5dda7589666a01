#include "bench/adb/logbook.h"

#include "bench/base/clock.h"
#include "bench/base/interrupt.h"
#include "bench/base/text.h"

#include <sys/param.h>
#include <unistd.h>

enum { COOLING_POLL_S = 1 };

/* Of the highest clock. A smaller fall is taken for jitter in the reading. */
static const double throttling_fall = 0.03;

bool logbook_open(Logbook *logbook, const Adb *adb, Arena *arena, Error *error)
{
    *logbook = (Logbook){.arena = arena, .worst_thermal_status = CONDITION_UNKNOWN};
    if (!conditions_read(adb, arena, &logbook->first, error))
        return false;
    logbook->latest = logbook->first;
    return true;
}

static void note_heat(Logbook *logbook)
{
    logbook->worst_thermal_status = MAX(logbook->worst_thermal_status, logbook->latest.thermal_status);
    logbook->throttled = logbook->throttled || logbook->latest.thermal_status > 0;
}

bool logbook_cool_down(Logbook *logbook, const Adb *adb, double limit_s, Error *error)
{
    if (!conditions_read(adb, logbook->arena, &logbook->latest, error))
        return false;
    if (logbook->latest.thermal_status > 0 && limit_s > 0) {
        text_print(stderr, "%s is hot (thermal status %d); waiting up to %g s for it to cool\n", adb->serial,
                   logbook->latest.thermal_status, limit_s);
        double start_s = wall_seconds();
        while (logbook->latest.thermal_status > 0 && wall_seconds() - start_s < limit_s) {
            sleep(COOLING_POLL_S);
            if (interrupt_requested())
                return error_set(error, ERROR_DEVICE, "interrupted while waiting for the headset to cool");
            if (!conditions_read(adb, logbook->arena, &logbook->latest, error))
                return false;
        }
        logbook->cooled_s += wall_seconds() - start_s;
    }
    note_heat(logbook);
    return true;
}

bool logbook_note(Logbook *logbook, const Adb *adb, GpuClock clock, Error *error)
{
    GpuClock *all = &logbook->clock;
    if (clock.lowest_hz) {
        all->lowest_hz = all->lowest_hz ? MIN(all->lowest_hz, clock.lowest_hz) : clock.lowest_hz;
        all->highest_hz = MAX(all->highest_hz, clock.highest_hz);
        all->largest_fall_hz = MAX(all->largest_fall_hz, clock.largest_fall_hz);
    }
    logbook->throttled =
        logbook->throttled || (double)clock.largest_fall_hz > throttling_fall * (double)clock.highest_hz;
    if (!conditions_read(adb, logbook->arena, &logbook->latest, error))
        return false;
    note_heat(logbook);
    return true;
}
