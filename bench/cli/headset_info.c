#include "bench/cli/headset_info.h"

#include <ctype.h>

/* A headset chooses its own serial, and one on Wi-Fi has a colon in it. */
static const char *as_folder_name(Arena *arena, const char *serial)
{
    char *name = arena_format(arena, "%.200s", serial);
    for (char *letter = name; *letter; letter++)
        if (!isalnum((unsigned char)*letter) && *letter != '-' && (*letter != '.' || letter == name))
            *letter = '_';
    return name;
}

static const char *number_text(Arena *arena, int number, double unit)
{
    return number == CONDITION_UNKNOWN ? "" : arena_format(arena, "%g", number * unit);
}

static const char *megahertz_text(Arena *arena, uint64_t hz)
{
    return hz ? arena_format(arena, "%.0f", (double)hz / 1e6) : "";
}

void headset_info_update(DestinationInfo *info, Arena *arena, const char *serial, const Logbook *logbook)
{
    const Conditions *first = &logbook->first;
    const Conditions *latest = &logbook->latest;
    const Fact all[] = {
        {"model", first->model},
        {"adb_serial", serial},
        {"os_build", first->os_build},
        {"android_version", first->android_version},
        {"gpu_level_asked", latest->gpu_level},
        {"cpu_level_asked", latest->cpu_level},
        {"gpu_mhz_lowest", megahertz_text(arena, logbook->clock.lowest_hz)},
        {"gpu_mhz_highest", megahertz_text(arena, logbook->clock.highest_hz)},
        {"battery_percent_before", number_text(arena, first->battery_percent, 1)},
        {"battery_percent_after", number_text(arena, latest->battery_percent, 1)},
        {"battery_celsius_before", number_text(arena, first->battery_decidegrees, 0.1)},
        {"battery_celsius_after", number_text(arena, latest->battery_decidegrees, 0.1)},
        {"thermal_status_worst", number_text(arena, logbook->worst_thermal_status, 1)},
        {"cooled_seconds", logbook->cooled_s > 0 ? arena_format(arena, "%.0f", logbook->cooled_s) : ""},
    };
    Fact *known = ARENA_NEW(arena, Fact, COUNT_OF(all));
    info->facts = known;
    info->fact_count = 0;
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (*all[i].value)
            known[info->fact_count++] = all[i];
    info->serial = as_folder_name(arena, serial);
    info->headset = conditions_headset(first);
    info->throttled = logbook->throttled;
}
