#include "bench/trace/import.h"

#include "bench/base/files.h"
#include "bench/base/text.h"
#include "bench/trace/motion.h"
#include "bench/trace/scale.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* Rows that come at least this often are a recording; rarer ones are key frames. */
static const double RECORDING_HZ = 15;

static int by_size(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The median of the spaces between rows that differ in time; zero if none do. */
static double usual_spacing(const Trace *trace)
{
    /* An odd stride, so that a pattern of long and short spaces is sampled fairly. */
    enum { SAMPLE_LIMIT = 4096 };
    double spacings[SAMPLE_LIMIT];
    size_t count = 0, stride = (trace->row_count / SAMPLE_LIMIT + 1) | 1;
    for (size_t i = 1; i < trace->row_count; i += stride)
        if (trace->rows[i].time_s > trace->rows[i - 1].time_s)
            spacings[count++] = trace->rows[i].time_s - trace->rows[i - 1].time_s;
    qsort(spacings, count, sizeof *spacings, by_size);
    return count ? spacings[(count - 1) / 2] : trace_length_s(trace);
}

/* The head is midway between the eyes. A pair is the left eye's row and then the right's, unless the first two rows
 * show the other order by sharing a time. */
static void join_eyes(Arena *arena, Trace *trace, const bool *right_eye)
{
    Input *rows = trace->rows;
    size_t count = trace->row_count, pair_count = 0;
    bool right_first = count > 1 && right_eye[0] && rows[0].time_s == rows[1].time_s;
    for (size_t i = 0; i + 1 < count; i++) {
        if (right_eye[i] != right_first || right_eye[i + 1] == right_first)
            continue;
        Input joined = rows[i++];
        joined.head_tracked &= rows[i].head_tracked;
        if (joined.head_tracked)
            joined.head = pose_between(joined.head, rows[i].head, 0.5f);
        rows[pair_count++] = joined;
    }
    if (pair_count == 0) {
        TRACE_NOTE(arena, trace, "no two rows make a pair of eyes, so each was read as the head");
        return;
    }
    if (count > 2 * pair_count)
        TRACE_NOTE(arena, trace, "rows that lack the other eye's were dropped: %zu", count - 2 * pair_count);
    trace->row_count = pair_count;
    for (size_t i = pair_count; i-- > 0;)
        rows[i].time_s -= rows[0].time_s;
}

typedef struct {
    double least_hz, most_hz, least_length_s;
} Plausible;

/* Headsets' rates span less than the factor of ten between the nearest two units, so the first test fits one unit at
 * most. The others are for unusual rates. */
static const Plausible PLAUSIBLE[] = {{25, 250, 0}, {0.1, 2000, 1}, {0.1, 1500, 0}};

static bool infer_time_unit(const Trace *trace, double first_time, ImportReport *report, Error *error)
{
    const double oldest_epoch_s = 3000 * 365.0 * 86400;
    double spacing = usual_spacing(trace);
    report->time_unit = &TIME_UNITS[0];
    report->time_unit_reason = "from the rows' spacing";
    for (size_t test = 0; spacing > 0 && test < COUNT_OF(PLAUSIBLE); test++) {
        int fitting = 0;
        for (const TimeUnit *unit = TIME_UNITS; unit < TIME_UNITS + TIME_UNIT_COUNT; unit++) {
            double hz = unit->per_second / spacing;
            if (hz >= PLAUSIBLE[test].least_hz && hz < PLAUSIBLE[test].most_hz &&
                trace_length_s(trace) / unit->per_second >= PLAUSIBLE[test].least_length_s &&
                fabs(first_time) / unit->per_second < oldest_epoch_s) {
                report->time_unit = unit;
                fitting++;
            }
        }
        if (fitting == 1)
            return true;
    }
    return trace->row_count == 1 ||
           error_set(
               error, ERROR_INPUT,
               ": rows are %g apart in %s, which leaves its unit unclear; pass --time-unit s, ms, us, ticks or ns",
               spacing, report->layout.columns[FIELD_TIME].name);
}

static bool has_own_units(const Layout *layout, const ImportOptions *options)
{
    return layout->own_format && (options->own_format != OWN_FORMAT_NOT_ASSUMED || layout->in_scene);
}

static bool choose_time_unit(const Trace *trace, const ImportOptions *options, double first_time, ImportReport *report,
                             Error *error)
{
    const Layout *layout = &report->layout;
    if (layout->columns[FIELD_TIME].meaning.is_delta && trace->row_count > 1 && trace_length_s(trace) == 0)
        return error_set(error, ERROR_INPUT, ": %s never changes, " DELTA_TIME_ADVICE,
                         layout->columns[FIELD_TIME].name);
    if (options->time_unit) {
        report->time_unit = options->time_unit;
        report->time_unit_reason = "as given";
    } else if (layout->columns[FIELD_TIME].meaning.time_unit) {
        report->time_unit = layout->columns[FIELD_TIME].meaning.time_unit;
        report->time_unit_reason = "from the column's name";
    } else if (has_own_units(layout, options)) {
        report->time_unit = &TIME_UNITS[0];
        report->time_unit_reason = "as in passbench's own format";
    } else {
        return infer_time_unit(trace, first_time, report, error);
    }
    return true;
}

static void choose_length_units(const ImportOptions *options, ImportReport *report)
{
    report->length_unit = nullptr;
    for (int i = 0; i < 3 * PART_COUNT; i++) {
        int field = i / 3 * VALUE_COUNT + VALUE_POSITION + i % 3;
        const LengthUnit **unit = &report->layout.columns[field].meaning.length_unit;
        if (layout_has(&report->layout, field) && !*unit)
            *unit = report->length_unit = options->length_unit ? options->length_unit : options->axes->length_unit;
    }
}

/* Rows that share a time replay as a jump. A few do in real recordings. */
static bool check_times_differ(const Trace *trace, Error *error)
{
    size_t repeat_count = 0;
    for (size_t i = 1; i < trace->row_count; i++)
        repeat_count += trace->rows[i].time_s == trace->rows[i - 1].time_s;
    return 2 * repeat_count <= trace->row_count ||
           error_set(error, ERROR_INPUT,
                     ": %zu of %zu rows repeat the time of the row before, so it would replay in jerks; export the "
                     "times with more digits",
                     repeat_count, trace->row_count);
}

static bool settle_rows(Trace *trace, const TimeUnit *unit, Error *error)
{
    double hours = trace_length_s(trace) / unit->per_second / 3600;
    if (hours > TRACE_LIMIT_HOURS)
        return error_set(
            error, ERROR_INPUT,
            ": lasts %.4g hours, past the limit of %d; if its times are not %s, use trace import --time-unit", hours,
            TRACE_LIMIT_HOURS, unit->words);
    if (trace->row_count > 1 && trace_length_s(trace) / unit->per_second < 1e-9)
        return error_set(error, ERROR_INPUT, ": every row has the same time; a spreadsheet may have rounded them");
    if (!check_times_differ(trace, error))
        return false;

    /* Until the head is first tracked, it waits there. */
    size_t first = 0;
    while (first < trace->row_count && !trace->rows[first].head_tracked)
        first++;
    if (first == trace->row_count)
        return error_set(error, ERROR_INPUT, ": no row has all seven numbers of the head's pose");
    Input before = {.head = trace->rows[first].head, .head_tracked = true};
    input_settle(&before, nullptr);

    for (size_t i = 0; i < trace->row_count; i++) {
        trace->rows[i].time_s /= unit->per_second;
        input_settle(&trace->rows[i], i ? &trace->rows[i - 1] : &before);
    }
    trace->has_gaps = trace->in_scene || usual_spacing(trace) <= 1 / RECORDING_HZ;
    return true;
}

/* Value by value, since the structs have padding. */
static uint64_t hash_part(HandInput part, uint64_t hash)
{
    float values[VALUE_COUNT + 1] = {[VALUE_COUNT] = part.tracked};
    part_values(&part, values);
    return XXH3_64bits_withSeed(values, sizeof values, hash);
}

static uint64_t hash_rows(const Trace *trace)
{
    uint64_t hash = hash_part((HandInput){.grip = trace->scene_start}, 0);
    for (const Input *row = trace->rows; row < trace->rows + trace->row_count; row++) {
        hash = XXH3_64bits_withSeed(&row->time_s, sizeof row->time_s, hash);
        for (Part part = 0; part < PART_COUNT; part++)
            hash = hash_part(input_part(row, part), hash);
    }
    return hash;
}

/* Counted first, since a row takes more memory than a short line. */
static bool has_too_many_lines(LineReader lines)
{
    size_t count = 0;
    for (Line line; count <= TRACE_LIMIT_LINES && line_next(&lines, &line);)
        count++;
    return count > TRACE_LIMIT_LINES;
}

static bool parse(Arena *arena, Arena *scratch, Span text, const ImportOptions *options, Trace *trace,
                  ImportReport *report, Error *error)
{
    if (memchr(text.text, '\0', text.length))
        return error_set(error, ERROR_INPUT,
                         ": is not UTF-8 text; if it is UTF-16 or a workbook, save it as CSV in UTF-8");
    LineReader lines = {text.text + text_mark_length(text.text), 0};
    if (has_too_many_lines(lines))
        return error_set(error, ERROR_INPUT, ": has more than the limit of %d lines; split the file",
                         TRACE_LIMIT_LINES);
    Row row = row_create(scratch);
    Layout *layout = &report->layout;
    if (!layout_find(arena, &lines, &row, options->columns, layout, error))
        return false;
    if (options->own_format == OWN_FORMAT_REQUIRED && !layout->own_format)
        return error_set(error, ERROR_INPUT,
                         ": has another tool's column names; convert it first: passbench trace import "
                         "FILE --axes openxr|unity|unreal --out F.csv");

    choose_length_units(options, report);
    bool doubts_length = report->length_unit && !options->length_unit && !has_own_units(layout, options);
    RowExtras extras = {};
    if (!rows_read(arena, &lines, &row, layout, options->axes, trace, &extras, error) ||
        (doubts_length && !trace_check_scale(trace, error)))
        return false;
    if (extras.right_eye)
        join_eyes(arena, trace, extras.right_eye);
    trace->in_scene = layout->in_scene;
    trace->scene_start = layout->scene_start;
    if (!choose_time_unit(trace, options, extras.first_time, report, error) ||
        !settle_rows(trace, report->time_unit, error))
        return false;
    trace->hash = hash_rows(trace);
    return true;
}

bool trace_parse(Arena *arena, const char *path, Span text, const ImportOptions *options, Trace *trace,
                 ImportReport *report, Error *error)
{
    *trace = (Trace){};
    Arena scratch = {};
    bool ok = parse(arena, &scratch, text, options, trace, report, error);
    arena_free(&scratch);
    if (!ok) {
        Error cause = *error;
        error_write(error, cause.kind, "%s%s", path, cause.message);
    }
    return ok;
}

bool trace_import(Arena *arena, const char *path, const ImportOptions *options, Trace *trace, ImportReport *report,
                  Error *error)
{
    Arena scratch = {};
    Bytes bytes;
    bool ok = file_read(&scratch, path, TRACE_LIMIT_BYTES, &bytes, error) &&
              trace_parse(arena, path, (Span){bytes.data, bytes.size}, options, trace, report, error);
    arena_free(&scratch);
    return ok;
}

bool trace_read(Arena *arena, const char *path, Trace *trace, Error *error)
{
    ImportOptions options = {.axes = &KNOWN_AXES[0], .own_format = OWN_FORMAT_REQUIRED};
    ImportReport report;
    if (!trace_import(arena, path, &options, trace, &report, error))
        return false;
    if (report.layout.unused_count > 0)
        TRACE_NOTE(arena, trace, "column \"%s\" is not read", report.layout.unused[0]);
    return true;
}
