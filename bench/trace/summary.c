#include "bench/trace/summary.h"

#include "bench/base/text.h"
#include "bench/trace/motion.h"

typedef struct {
    size_t count;
    double total_s, longest_s, longest_at_s;
} Gaps;

typedef struct {
    double least, most;
} Range;

enum { RANGE_X, RANGE_Y, RANGE_Z, RANGE_YAW, RANGE_PITCH, RANGE_COUNT };

typedef struct {
    size_t tracked_rows;
    Gaps losses;
    Range ranges[RANGE_COUNT];
} PartSummary;

static void add_gap(Gaps *gaps, double from_s, double to_s)
{
    gaps->count++;
    gaps->total_s += to_s - from_s;
    if (to_s - from_s > gaps->longest_s) {
        gaps->longest_s = to_s - from_s;
        gaps->longest_at_s = from_s;
    }
}

static void print_gaps(FILE *stream, const Gaps *gaps)
{
    if (gaps->count == 0)
        fputs("none\n", stream);
    else
        fprintf(stream, "%zu, %.2f s in all, the longest %.2f s at %.2f s\n", gaps->count, gaps->total_s,
                gaps->longest_s, gaps->longest_at_s);
}

static PartSummary summarise(const Trace *trace, Part part)
{
    PartSummary summary = {};
    double lost_at_s = -1, yaw_deg = 0;
    for (const Input *row = trace->rows; row < trace->rows + trace->row_count; row++) {
        HandInput state = input_part(row, part);
        if (!state.tracked) {
            lost_at_s = lost_at_s < 0 ? row->time_s : lost_at_s;
            continue;
        }
        if (lost_at_s >= 0)
            add_gap(&summary.losses, lost_at_s, row->time_s);
        lost_at_s = -1;

        /* Yaw is unwrapped, so that a glance past 180 degrees is not a full circle. */
        versors heading = body_under(state.grip).orientation;
        yaw_deg += remainder(glm_deg(2 * atan2f(heading.y, heading.w)) - yaw_deg, 360);
        double pitch_deg = glm_deg(asinf(glm_clamp(pose_forward(state.grip).y, -1, 1)));
        vec3s position = state.grip.position;
        double values[RANGE_COUNT] = {position.x, position.y, position.z, yaw_deg, pitch_deg};
        for (int i = 0; i < RANGE_COUNT; i++) {
            Range range = summary.tracked_rows ? summary.ranges[i] : (Range){values[i], values[i]};
            summary.ranges[i] = (Range){fmin(range.least, values[i]), fmax(range.most, values[i])};
        }
        summary.tracked_rows++;
    }
    if (lost_at_s >= 0)
        add_gap(&summary.losses, lost_at_s, trace_length_s(trace));
    return summary;
}

static void print_part(FILE *stream, const Trace *trace, Part part)
{
    PartSummary summary = summarise(trace, part);
    const Range *ranges = summary.ranges;
    if (summary.tracked_rows == 0) {
        fprintf(stream, "%-7s not tracked\n", PART_NAMES[part]);
        return;
    }
    fprintf(stream, "%-7s tracked in %zu rows; gaps: ", PART_NAMES[part], summary.tracked_rows);
    print_gaps(stream, &summary.losses);
    fputs("        range:", stream);
    for (int axis = RANGE_X; axis <= RANGE_Z; axis++)
        fprintf(stream, " %c %.3f to %.3f m,", "xyz"[axis], ranges[axis].least, ranges[axis].most);
    Range yaw = ranges[RANGE_YAW].most - ranges[RANGE_YAW].least < 360 ? ranges[RANGE_YAW] : (Range){-180, 180};
    fprintf(stream, " yaw %ld to %ld, pitch %ld to %ld degrees\n", lround(yaw.least), lround(yaw.most),
            lround(ranges[RANGE_PITCH].least), lround(ranges[RANGE_PITCH].most));
}

void trace_print_summary(FILE *stream, const Trace *trace)
{
    Gaps pauses = {};
    for (size_t i = 1; trace->has_gaps && i < trace->row_count; i++)
        if (trace->rows[i].time_s - trace->rows[i - 1].time_s > TRACE_GAP_S)
            add_gap(&pauses, trace->rows[i - 1].time_s, trace->rows[i].time_s);
    double running_s = trace_length_s(trace) - pauses.total_s;

    fprintf(stream, "length  %.3f s, %zu rows%s\n", trace_length_s(trace), trace->row_count,
            trace->in_scene ? ", recorded in a scene" : "");
    if (running_s > 1e-9)
        fprintf(stream, "rate    %.1f Hz\n", (double)(trace->row_count - 1 - pauses.count) / running_s);
    fputs("gaps    ", stream);
    print_gaps(stream, &pauses);
    for (Part part = 0; part < PART_COUNT; part++)
        print_part(stream, trace, part);
}

void trace_print_reading(FILE *stream, const ImportReport *report)
{
    const Layout *layout = &report->layout;
    fprintf(stream, "time    %s, in %s (%s)\n", layout->columns[FIELD_TIME].name, report->time_unit->words,
            report->time_unit_reason);
    if (report->length_unit)
        fprintf(stream, "length  in %s, where a column's name gives no unit\n", report->length_unit->words);
    for (int part = 0; part < PART_COUNT; part++) {
        const Column *columns = &layout->columns[part * VALUE_COUNT];
        if (columns[0].index < 0)
            continue;
        fprintf(stream, "%-7s", PART_NAMES[part]);
        static const char *const before[VALUE_COUNT] = {" ",  ", ", ", ",         "; ",        ", ",
                                                        ", ", ", ", "; trigger ", "; squeeze "};
        for (int value = 0; value < VALUE_COUNT; value++)
            if (columns[value].index >= 0)
                fprintf(stream, "%s%s", before[value], columns[value].name);
        fputc('\n', stream);
    }
    if (layout_has(layout, FIELD_EYE))
        fprintf(stream, "eye     %s: the head is midway between each two rows\n", layout->columns[FIELD_EYE].name);
    if (layout->title_count > 0)
        fprintf(stream, "skipped %zu line%s above the table\n", layout->title_count,
                layout->title_count > 1 ? "s" : "");
    enum { SHOWN_LIMIT = 20 };
    for (size_t i = 0; i < layout->unused_count && i < SHOWN_LIMIT; i++)
        fprintf(stream, "%s%s", i ? ", " : "unused  ", layout->unused[i]);
    if (layout->unused_count > SHOWN_LIMIT)
        fprintf(stream, " and %zu more", layout->unused_count - SHOWN_LIMIT);
    if (layout->unused_count > 0)
        fputc('\n', stream);
}

void trace_print_notes(FILE *stream, const char *path, const Trace *trace)
{
    for (size_t i = 0; i < trace->note_count; i++)
        text_print(stream, "passbench: note: %s: %s\n", path, trace->notes[i]);
}
