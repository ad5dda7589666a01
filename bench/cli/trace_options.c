#include "bench/cli/trace_options.h"

#include "bench/base/suggest.h"
#include "bench/trace/summary.h"

#include <strings.h>

const Option trace_options[] = {
    {"axes", "NAME", "the file's axes and length unit: openxr, unity or unreal", false},
    {"columns", "LIST", "name every column, such as t,head_px,...; - skips one, and eye tells per-eye rows apart",
     false},
    {"time-unit", "UNIT", "s, ms, us, ticks (100 ns) or ns; by default from the column's name or the rows' spacing",
     false},
    {"length-unit", "UNIT", "m, cm or mm, where a column's name gives none; by default from --axes", false},
    {0},
};

/* Leaves *index alone if the option was not given. */
static bool choose(const Arguments *arguments, const char *option, const char *const *names, size_t count,
                   size_t *index, Error *error)
{
    const char *given = argument_text(arguments, option);
    for (size_t i = 0; given && i < count; i++) {
        if (strcasecmp(given, names[i]) == 0) {
            *index = i;
            return true;
        }
    }
    return !given ||
           error_set(error, ERROR_INPUT, "--%s: unknown \"%s\"; %s", option, given, suggest(given, names, count).text);
}

bool trace_from(const Arguments *arguments, OwnFormat own_format, Trace *trace, ImportReport *report, Error *error)
{
    const char *axes_names[AXES_COUNT], *unit_names[TIME_UNIT_COUNT], *length_names[LENGTH_UNIT_COUNT];
    for (size_t i = 0; i < AXES_COUNT; i++)
        axes_names[i] = KNOWN_AXES[i].name;
    for (size_t i = 0; i < TIME_UNIT_COUNT; i++)
        unit_names[i] = TIME_UNITS[i].name;
    for (size_t i = 0; i < LENGTH_UNIT_COUNT; i++)
        length_names[i] = LENGTH_UNITS[i].name;
    size_t axes = 0, unit = TIME_UNIT_COUNT, length = LENGTH_UNIT_COUNT;
    if (!choose(arguments, "axes", axes_names, AXES_COUNT, &axes, error) ||
        !choose(arguments, "time-unit", unit_names, TIME_UNIT_COUNT, &unit, error) ||
        !choose(arguments, "length-unit", length_names, LENGTH_UNIT_COUNT, &length, error))
        return false;

    ImportOptions options = {.axes = &KNOWN_AXES[axes],
                             .columns = argument_text(arguments, "columns"),
                             .time_unit = unit < TIME_UNIT_COUNT ? &TIME_UNITS[unit] : nullptr,
                             .length_unit = length < LENGTH_UNIT_COUNT ? &LENGTH_UNITS[length] : nullptr,
                             .own_format = own_format};
    if (!trace_import(arguments->arena, arguments->operands[0], &options, trace, report, error))
        return false;
    trace_print_notes(stderr, arguments->operands[0], trace);
    return true;
}
