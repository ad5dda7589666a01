#include "bench/trace/rows.h"

#include "bench/trace/number.h"

#include <string.h>

const Axes KNOWN_AXES[AXES_COUNT] = {
    {"openxr", {0, 1, 2}, {1, 1, 1}, false, &LENGTH_UNITS[METRES]},
    {"unity", {0, 1, 2}, {1, 1, -1}, true, &LENGTH_UNITS[METRES]},
    {"unreal", {1, 2, 0}, {1, 1, -1}, true, &LENGTH_UNITS[CENTIMETRES]},
};

typedef struct {
    Arena *arena;
    const Layout *layout;
    const Axes *axes;
    const Row *row;
    Line line;
    Error *error;

    long double first_time, last_time;
    char decimal_mark;
    size_t stretched_line; /* the first with a quaternion that is far from unit length */
    size_t partial_line;   /* the first with a pose that is partly empty */
    bool cut_short;        /* the row's fault is one that losing its end would explain */
} Reader;

static Span cell_of(const Reader *reader, int field)
{
    return reader->row->cells[reader->layout->columns[field].index];
}

/* True if the file ends in this cell, so that digits may be missing from it. */
static bool ends_file(const Reader *reader, int field)
{
    return !reader->line.ended && (size_t)reader->layout->columns[field].index + 1 == reader->row->count;
}

static bool bad_cell(Reader *reader, int field, const char *cause)
{
    return error_set(reader->error, ERROR_INPUT, ":%zu: %s: \"%s\" %s", reader->line.number,
                     reader->layout->columns[field].name, span_shown(reader->arena, cell_of(reader, field)), cause);
}

static bool bad_number(Reader *reader, int field)
{
    Span cell = cell_of(reader, field);
    reader->cut_short = ends_file(reader, field) && (cell.length == 0 || strchr("+-.,eE", cell.text[cell.length - 1]));
    return bad_cell(reader, field,
                    field == FIELD_TIME ? "is not a number, and every row needs a time"
                                        : "is not a number such as -0.25, or empty for lost tracking");
}

static inline bool read_decimal(Reader *reader, int field, Decimal *decimal)
{
    Span cell = cell_of(reader, field);
    if (!decimal_parse(cell.text, cell.length, decimal))
        return bad_number(reader, field);
    if (decimal->mark && reader->decimal_mark && decimal->mark != reader->decimal_mark)
        return bad_cell(reader, field,
                        "has another decimal mark than the numbers before it; use one, and no thousands separators");
    if (decimal->mark)
        reader->decimal_mark = decimal->mark;
    return true;
}

static bool read_time(Reader *reader, bool first, Input *input)
{
    Decimal decimal;
    if (!read_decimal(reader, FIELD_TIME, &decimal))
        return false;
    long double time = decimal_exact(decimal);
    if (!(fabsl(time) < 1e30L))
        return bad_cell(reader, FIELD_TIME, "is too large for a time");
    if (first)
        reader->first_time = reader->last_time = time;
    if (time < reader->last_time) {
        reader->cut_short = ends_file(reader, FIELD_TIME);
        return bad_cell(reader, FIELD_TIME,
                        reader->layout->columns[FIELD_TIME].meaning.is_delta
                            ? "is less than the row before, " DELTA_TIME_ADVICE
                            : "is earlier than the row before: time runs backwards; sort the rows or split the file");
    }
    reader->last_time = time;
    input->time_s = (double)(time - reader->first_time);
    return true;
}

static bool check_quaternion(Reader *reader, int first_field, const double quaternion[4])
{
    double square = 0;
    bool ends = false;
    for (int axis = 0; axis < 4; axis++) {
        square += quaternion[axis] * quaternion[axis];
        ends |= ends_file(reader, first_field + axis);
    }
    if (square < 1e-12)
        return error_set(
            reader->error, ERROR_INPUT,
            ":%zu: %s to %s: a zero quaternion is no rotation; where tracking was lost, leave the cells empty",
            reader->line.number, reader->layout->columns[first_field].name,
            reader->layout->columns[first_field + 3].name);
    if (fabs(square - 1) < 0.04 || reader->stretched_line)
        return true;
    reader->cut_short = ends;
    reader->stretched_line = ends ? 0 : reader->line.number;
    return !ends;
}

/* Adding zero turns -0 into 0, so that equal poses have equal bits. */
static Pose converted(const Axes *axes, const double values[POSE_VALUE_COUNT])
{
    Pose pose = {.orientation.w = (float)values[VALUE_ORIENTATION + 3] + 0.0f};
    for (int axis = 0; axis < 3; axis++) {
        float sign = axes->sign[axis];
        pose.position.raw[axis] = sign * (float)values[VALUE_POSITION + axes->from[axis]] + 0.0f;
        /* In a mirror, a rotation about the mirrored axis runs the other way. */
        pose.orientation.raw[axis] =
            (axes->left_handed ? -sign : sign) * (float)values[VALUE_ORIENTATION + axes->from[axis]] + 0.0f;
    }
    return pose;
}

static bool read_pose(Reader *reader, Part part, Pose *pose, bool *tracked)
{
    int first = (int)part * VALUE_COUNT, filled = 0;
    double values[POSE_VALUE_COUNT] = {};
    bool ends_empty = false;
    for (int value = 0; value < POSE_VALUE_COUNT; value++) {
        int field = first + value;
        Decimal decimal;
        if (cell_of(reader, field).length == 0) {
            ends_empty |= ends_file(reader, field);
            continue;
        }
        if (!read_decimal(reader, field, &decimal))
            return false;
        values[value] = decimal_value(decimal);
        if (value < VALUE_ORIENTATION)
            values[value] /= reader->layout->columns[field].meaning.length_unit->per_metre;
        if (!(fabs(values[value]) <= TRACE_LIMIT_M))
            return bad_cell(reader, field,
                            value < VALUE_ORIENTATION ? "is past the limit of 100 km from the origin"
                                                      : "is too large for a quaternion");
        filled++;
    }
    reader->cut_short = ends_empty && filled > 0;
    if (filled > 0 && filled < POSE_VALUE_COUNT && !ends_empty && !reader->partial_line)
        reader->partial_line = reader->line.number;
    *tracked = filled == POSE_VALUE_COUNT;
    *pose = converted(reader->axes, values);
    return !reader->cut_short &&
           (!*tracked || check_quaternion(reader, first + VALUE_ORIENTATION, values + VALUE_ORIENTATION));
}

/* An empty cell leaves the button as it was. */
static bool read_button(Reader *reader, int field, float *button)
{
    if (!layout_has(reader->layout, field) || cell_of(reader, field).length == 0)
        return true;
    Span cell = cell_of(reader, field);
    Decimal decimal = {.digits = span_is(cell, "true")};
    if (!decimal.digits && !span_is(cell, "false") && !read_decimal(reader, field, &decimal))
        return false;
    double value = decimal_value(decimal);
    if (!(value > -0.01 && value < 1.01))
        return bad_cell(reader, field, "is not from 0 to 1");
    *button = (float)value + 0.0f;
    return true;
}

static bool read_eye(Reader *reader, bool *right)
{
    Span cell = cell_of(reader, FIELD_EYE);
    Decimal decimal;
    double number = decimal_parse(cell.text, cell.length, &decimal) ? decimal_value(decimal) : -1;
    *right = number == 1 || span_is(cell, "right") || span_is(cell, "r");
    if (*right || number == 0 || span_is(cell, "left") || span_is(cell, "l"))
        return true;
    reader->cut_short = ends_file(reader, FIELD_EYE);
    return bad_cell(reader, FIELD_EYE, "is no eye: 0 or left, 1 or right");
}

static bool check_shape(Reader *reader, bool one_line)
{
    const Row *row = reader->row;
    size_t wanted = reader->layout->column_count, count = row->count;
    while (count > wanted && row->cells[count - 1].length == 0)
        count--;
    reader->cut_short = one_line && !row->too_big && (row->in_quotes || count < wanted);
    if (row->in_quotes)
        return error_set(reader->error, ERROR_INPUT, ":%zu: a quote is never closed", reader->line.number);
    if (row->too_big)
        return error_set(reader->error, ERROR_INPUT, ":%zu: past the limit of %d columns or %d MiB in a row",
                         reader->line.number, TABLE_LIMIT_COLUMNS, TABLE_LIMIT_LINE_BYTES >> 20);
    return count == wanted ||
           error_set(reader->error, ERROR_INPUT, ":%zu: has %zu cells, but the table has %zu columns%s",
                     reader->line.number, count, wanted,
                     count > wanted && row->separator == ',' ? "; with decimal commas, separate cells by semicolons"
                                                             : "");
}

static bool read_input(Reader *reader, bool first, Input *input, bool *right_eye)
{
    if (!read_time(reader, first, input) || !read_pose(reader, PART_HEAD, &input->head, &input->head_tracked))
        return false;
    for (Part part = PART_LEFT; part <= PART_RIGHT; part++) {
        HandInput *hand = &input->hands[part - PART_LEFT];
        int field = (int)part * VALUE_COUNT;
        if (layout_has(reader->layout, field) && !(read_pose(reader, part, &hand->grip, &hand->tracked) &&
                                                   read_button(reader, field + VALUE_TRIGGER, &hand->trigger) &&
                                                   read_button(reader, field + VALUE_SQUEEZE, &hand->squeeze)))
            return false;
    }
    return !layout_has(reader->layout, FIELD_EYE) || read_eye(reader, right_eye);
}

static bool next_row_line(LineReader *lines, Line *line)
{
    while (line_next(lines, line))
        if (!line_comment_mark(*line))
            return true;
    return false;
}

bool rows_read(Arena *arena, LineReader *lines, Row *row, const Layout *layout, const Axes *axes, Trace *trace,
               RowExtras *extras, Error *error)
{
    Reader reader = {.arena = arena, .layout = layout, .axes = axes, .row = row, .error = error};
    Input input = {};
    size_t eye_count = 0;
    while (next_row_line(lines, &reader.line)) {
        row_split(row, reader.line.span, lines);
        bool right_eye = false;
        if (!check_shape(&reader, lines->lines_read == reader.line.number) ||
            !read_input(&reader, trace->row_count == 0, &input, &right_eye)) {
            if (!reader.cut_short || next_row_line(lines, &(Line){}))
                return false;
            TRACE_NOTE(arena, trace, "line %zu, the last, is cut short and was dropped", reader.line.number);
            break;
        }
        ARENA_APPEND(arena, trace->rows, trace->row_count, input);
        if (layout_has(layout, FIELD_EYE))
            ARENA_APPEND(arena, extras->right_eye, eye_count, right_eye);
    }
    if (reader.partial_line)
        TRACE_NOTE(arena, trace, "poses with some empty cells, from line %zu, count as lost tracking",
                   reader.partial_line);
    if (reader.stretched_line)
        TRACE_NOTE(arena, trace,
                   "quaternions are not unit length, from line %zu, and were normalised; are these the right columns?",
                   reader.stretched_line);
    extras->first_time = (double)reader.first_time;
    return trace->row_count > 0 || error_set(error, ERROR_INPUT, ": has no whole row of poses");
}
