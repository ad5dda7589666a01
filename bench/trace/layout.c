#include "bench/trace/layout.h"

#include "bench/base/suggest.h"
#include "bench/trace/number.h"

#include <string.h>

/* A comma comes late, since it may be a decimal mark. */
static const char SEPARATORS[] = "\t;, ";
static const char EXAMPLE[] = "--columns t,head_px,head_py,head_pz,head_qx,head_qy,head_qz,head_qw";

enum { LEAST_NUMBERS = 1 + POSE_VALUE_COUNT, LEAST_NAMES = 4, TOP_LIMIT_BYTES = 1 << 18 };

static void clear_columns(Layout *layout, size_t column_count)
{
    for (int field = 0; field < FIELD_COUNT; field++)
        layout->columns[field] = (Column){.index = -1};
    layout->column_count = column_count;
}

static bool columns_from_list(Arena *arena, const char *listed, Row *row, Layout *layout, Error *error)
{
    row->separator = ',';
    row_split(row, (Span){listed, strlen(listed)}, nullptr);
    clear_columns(layout, row->count);
    for (size_t index = 0; index < row->count; index++) {
        if (span_is(row->cells[index], "-"))
            continue;
        const char *name = span_shown(arena, row->cells[index]);
        int field = name_own_field(row->cells[index]);
        if (field == FIELD_NONE) {
            const char *known[FIELD_COUNT + 1] = {"-"};
            size_t count = 1;
            for (int other = 0; other < FIELD_COUNT; other++)
                if (FIELD_NAMES[other])
                    known[count++] = FIELD_NAMES[other];
            return error_set(error, ERROR_INPUT, ": --columns: no such column \"%s\"; %s", name,
                             suggest(name, known, count).text);
        }
        if (layout_has(layout, field))
            return error_set(error, ERROR_INPUT, ": --columns names %s twice; write - for one", name);
        layout->columns[field] = (Column){(int)index, arena_format(arena, "column %zu", index + 1), {.field = field}};
    }
    return true;
}

static Meaning *header_meanings(Arena *arena, const Row *header)
{
    Meaning *meanings = ARENA_NEW(arena, Meaning, header->count);
    bool has_index_trigger = false;
    for (size_t index = 0; index < header->count; index++) {
        meanings[index] = name_meaning(header->cells[index]);
        has_index_trigger |= meanings[index].index_trigger;
    }
    for (size_t index = 0; index < header->count; index++)
        if (has_index_trigger && meanings[index].hand_trigger)
            meanings[index].field += VALUE_SQUEEZE - VALUE_TRIGGER;
    return meanings;
}

static bool columns_from_header(Arena *arena, const Row *header, size_t line, Layout *layout, Error *error)
{
    size_t count = header->count;
    while (count > 0 && header->cells[count - 1].length == 0)
        count--;
    clear_columns(layout, count);
    const Meaning *meanings = header_meanings(arena, header);
    for (size_t index = 0; index < count; index++) {
        int field = meanings[index].field;
        if (field != FIELD_NONE &&
            (!layout_has(layout, field) || meanings[index].rank > layout->columns[field].meaning.rank))
            layout->columns[field] = (Column){(int)index, span_shown(arena, header->cells[index]), meanings[index]};
    }

    layout->own_format = true;
    for (size_t index = 0; index < count; index++) {
        int field = meanings[index].field;
        const Column *chosen = field == FIELD_NONE ? nullptr : &layout->columns[field];
        const char *name = span_shown(arena, header->cells[index]);
        if (chosen && chosen->index == (int)index)
            layout->own_format &= name_own_field(header->cells[index]) == field;
        else if (chosen && field != FIELD_TIME && chosen->meaning.rank == meanings[index].rank)
            return error_set(error, ERROR_INPUT,
                             ":%zu: columns \"%s\" and \"%s\" could both be %s; choose with trace import --columns",
                             line, chosen->name, name, FIELD_NAMES[field]);
        else if (*name)
            ARENA_APPEND(arena, layout->unused, layout->unused_count, name);
    }
    return true;
}

static bool missing(int field, Error *error)
{
    bool is_w = field != FIELD_TIME && field % VALUE_COUNT == POSE_VALUE_COUNT - 1;
    return error_set(error, ERROR_INPUT,
                     ": no column for %s%s; if it has another name, list every column for trace import, with - for "
                     "one to skip: %s",
                     field == FIELD_TIME ? "the time (t)" : FIELD_NAMES[field],
                     is_w ? " (rotations must be quaternions, not Euler angles)" : "", EXAMPLE);
}

/* A pose is there whole or not at all, and buttons need their hand's pose. */
static bool check_columns(Arena *arena, Layout *layout, Error *error)
{
    for (int part = 0; part < PART_COUNT; part++) {
        int first = part * VALUE_COUNT;
        bool wanted = part == PART_HEAD;
        for (int field = first; field < first + POSE_VALUE_COUNT; field++)
            wanted |= layout_has(layout, field);
        for (int field = first; field < first + VALUE_COUNT; field++) {
            if (wanted && field < first + POSE_VALUE_COUNT && !layout_has(layout, field))
                return missing(field, error);
            if (!wanted && layout_has(layout, field)) {
                ARENA_APPEND(arena, layout->unused, layout->unused_count, layout->columns[field].name);
                layout->columns[field].index = -1;
            }
        }
    }
    return layout_has(layout, FIELD_TIME) || missing(FIELD_TIME, error);
}

static bool is_number(Span cell)
{
    Decimal decimal;
    return decimal_parse(cell.text, cell.length, &decimal);
}

static bool is_name(Span cell)
{
    return name_meaning(cell).field != FIELD_NONE;
}

/* Leaves the row split by the separator that makes the most such cells, and returns how many. */
static size_t split_for(Row *row, Span line, bool (*wanted)(Span))
{
    size_t most = 0;
    char best = ',';
    for (const char *separator = SEPARATORS; *separator; separator++) {
        row->separator = *separator;
        row_split(row, line, nullptr);
        size_t count = 0;
        for (size_t i = 0; i < row->count; i++)
            count += wanted(row->cells[i]);
        /* Spaces also split names such as "Head Pos X", so they come into it only if nothing else serves. */
        if (count > most && (*separator != ' ' || most < LEAST_NAMES)) {
            most = count;
            best = *separator;
        }
    }
    row->separator = best;
    row_split(row, line, nullptr);
    return most;
}

static bool is_data(Row *row, Line line, const Layout *listed)
{
    if (split_for(row, line.span, is_number) >= LEAST_NUMBERS)
        return true;
    /* A first row with lost tracking or a bad cell must not pass for a title. */
    for (const char *separator = SEPARATORS; listed && *separator; separator++) {
        row->separator = *separator;
        row_split(row, line.span, nullptr);
        if (row->count == listed->column_count && (is_number(row->cells[listed->columns[FIELD_TIME].index]) ||
                                                   is_number(row->cells[listed->columns[0].index])))
            return true;
    }
    return false;
}

static bool is_number_or_nan(Span cell)
{
    return is_number(cell) || span_is(cell, "nan") || span_is(cell, "-nan");
}

/* The same under a header in a comment, where nothing else marks the table's start. */
static bool is_faulty_data(Row *row, Line line, size_t header_cells)
{
    size_t numbers = split_for(row, line.span, is_number_or_nan);
    return numbers >= LEAST_NAMES || (numbers > 0 && (row->count == header_cells || row->count == numbers));
}

/* A spreadsheet may have padded the line with separators. */
static bool read_scene_mark(Row *row, Line line, Layout *layout, Error *error)
{
    size_t length = strlen(TRACE_SCENE_MARK);
    if (strncmp(line.span.text, TRACE_SCENE_MARK, length) != 0)
        return true;
    Span rest = {line.span.text + length, line.span.length - length};
    while (rest.length > 0 && strchr(",;\t", rest.text[rest.length - 1]))
        rest.length--;
    row->separator = ' ';
    row_split(row, rest, nullptr);

    float values[POSE_VALUE_COUNT] = {};
    bool ok = row->count == POSE_VALUE_COUNT;
    for (size_t i = 0; ok && i < POSE_VALUE_COUNT; i++) {
        Decimal decimal;
        ok = decimal_parse(row->cells[i].text, row->cells[i].length, &decimal) &&
             fabs(decimal_value(decimal)) <= TRACE_LIMIT_M;
        values[i] = ok ? (float)decimal_value(decimal) : 0;
    }
    layout->in_scene = true;
    layout->scene_start = (Pose){{{values[3], values[4], values[5], values[6]}}, {{values[0], values[1], values[2]}}};
    return (ok && fabsf(glms_quat_norm(layout->scene_start.orientation) - 1) < 0.01f) ||
           error_set(error, ERROR_INPUT, ":%zu: the scene's start must be a position and a unit quaternion",
                     line.number);
}

typedef struct {
    Line header; /* its number is zero if there is none */
    Line first_row;
    size_t header_cells, first_row_cells;
} Top;

/* Reads down to a header, or else to the first row. Then the header is the last comment that looks like one. */
static bool read_top(LineReader *lines, Row *row, bool listed, Layout *layout, Top *top, Error *error)
{
    Line line;
    size_t looked_at_bytes = 0;
    for (LineReader before = *lines; line_next(lines, &line); before = *lines) {
        size_t mark = line_comment_mark(line);
        Line text = {{line.span.text + mark, line.span.length - mark}, line.number, line.ended};
        looked_at_bytes += line.span.length;
        if (looked_at_bytes > TOP_LIMIT_BYTES)
            return error_set(error, ERROR_INPUT, ":%zu: found no header or row of poses in the first %d KiB",
                             line.number, TOP_LIMIT_BYTES >> 10);
        if (!read_scene_mark(row, line, layout, error))
            return false;
        if (!mark && (is_data(row, line, listed ? layout : nullptr) ||
                      (top->header.number && is_faulty_data(row, line, top->header_cells)))) {
            top->first_row = line;
            top->first_row_cells = row->count;
            *lines = before;
            return true;
        }
        if (!listed && split_for(row, text.span, is_name) >= LEAST_NAMES) {
            top->header = text;
            top->header_cells = row->count;
            if (!mark)
                return true;
        } else {
            layout->title_count += !mark;
        }
    }
    return true;
}

static bool no_header(const Top *top, const Layout *layout, Error *error)
{
    if (!top->first_row.number)
        return error_set(error, ERROR_INPUT,
                         ": holds no table of poses: a time, a position and a quaternion in each row");
    return error_set(error, ERROR_INPUT,
                     ":%zu: %s, so list its %zu columns for trace import, with - for one to skip. For a time, a "
                     "position and a quaternion with w last: %s",
                     top->first_row.number,
                     layout->title_count ? "no line above names columns that passbench knows"
                                         : "the file has no header",
                     top->first_row_cells, EXAMPLE);
}

bool layout_find(Arena *arena, LineReader *lines, Row *row, const char *listed, Layout *layout, Error *error)
{
    *layout = (Layout){};
    if (listed && !(columns_from_list(arena, listed, row, layout, error) && check_columns(arena, layout, error)))
        return false;
    Top top = {};
    if (!read_top(lines, row, listed, layout, &top, error))
        return false;
    if (listed && top.first_row.number) {
        size_t count = row->count;
        while (count > layout->column_count && row->cells[count - 1].length == 0)
            count--;
        return count == layout->column_count ||
               error_set(error, ERROR_INPUT, ":%zu: has %zu columns, but --columns lists %zu; write - for one to skip",
                         top.first_row.number, count, layout->column_count);
    }
    if (!top.header.number)
        return no_header(&top, layout, error);

    /* A header in a comment need not be separated as the rows are. */
    char row_separator = row->separator;
    split_for(row, top.header.span, is_name);
    if (top.first_row.number)
        row->separator = row_separator;
    if (row->too_big)
        return error_set(error, ERROR_INPUT, ":%zu: more than the limit of %d columns", top.header.number,
                         TABLE_LIMIT_COLUMNS);
    return columns_from_header(arena, row, top.header.number, layout, error) && check_columns(arena, layout, error);
}
