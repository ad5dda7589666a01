#include "bench/trace/table.h"

#include "bench/base/text.h"

#include <csv.h>
#include <ctype.h>
#include <string.h>

bool line_next(LineReader *reader, Line *line)
{
    while (*reader->at) {
        const char *start = reader->at + strspn(reader->at, " ");
        size_t length = strcspn(start, "\r\n");
        const char *end = start + length;
        *line = (Line){{start, length}, ++reader->lines_read, *end != '\0'};
        reader->at = end + (end[0] == '\r' && end[1] == '\n' ? 2 : line->ended);
        if (strspn(start, " \t,;") < length)
            return true;
    }
    return false;
}

size_t line_comment_mark(Line line)
{
    const char *text = line.span.text;
    size_t indent = strspn(text, "\t");
    if (text[indent] == '/' && text[indent + 1] == '/')
        return indent + 2;
    /* A spreadsheet's error, such as #N/A, is a bad cell and not a comment. */
    static const char *const errors[] = {"#N/A", "#VALUE!", "#DIV/0!", "#NUM!", "#REF!", "#NAME?"};
    for (size_t i = 0; text[indent] == '#' && i < sizeof errors / sizeof *errors; i++)
        if (strncmp(text + indent, errors[i], strlen(errors[i])) == 0)
            return 0;
    return text[indent] == '#' || text[indent] == '%' ? indent + 1 : 0;
}

Row row_create(Arena *arena)
{
    return (Row){.cells = ARENA_NEW(arena, Span, TABLE_LIMIT_COLUMNS),
                 .unquoted = ARENA_NEW(arena, char, TABLE_LIMIT_LINE_BYTES)};
}

static inline void add_cell(Row *row, const char *start, const char *end)
{
    while (start < end && isblank((unsigned char)*start))
        start++;
    while (end > start && isblank((unsigned char)end[-1]))
        end--;
    if (start == end && row->separator == ' ')
        return;
    row->too_big |= row->count == TABLE_LIMIT_COLUMNS;
    if (!row->too_big)
        row->cells[row->count++] = (Span){start, (size_t)(end - start)};
}

static void split_plain(Row *row, Span line)
{
    char separator = row->separator, other = separator == ' ' ? '\t' : separator;
    const char *start = line.text, *end = line.text + line.length;
    for (const char *at = start; at < end; at++) {
        if (*at == separator || *at == other) {
            add_cell(row, start, at);
            start = at + 1;
        }
    }
    add_cell(row, start, end);
}

static void on_cell(void *text, size_t length, void *context)
{
    Row *row = context;
    char *copy = row->unquoted + row->unquoted_size;
    if (length)
        memcpy(copy, text, length);
    row->unquoted_size += length;
    add_cell(row, copy, copy + length);
}

static void on_row_end(int, void *context)
{
    ((Row *)context)->in_quotes = false;
}

static void split_quoted(Row *row, Span line, LineReader *more)
{
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)row->separator);
    row->in_quotes = true;
    Line next = {.span = line};
    size_t size = 0;
    do {
        size += next.span.length + 1;
        row->too_big |= size > TABLE_LIMIT_LINE_BYTES;
        if (row->too_big)
            break;
        csv_parse(&parser, next.span.text, next.span.length, on_cell, on_row_end, row);
        csv_parse(&parser, "\n", 1, on_cell, on_row_end, row);
    } while (row->in_quotes && more && line_next(more, &next));
    csv_free(&parser);
}

void row_split(Row *row, Span line, LineReader *more)
{
    row->count = row->unquoted_size = 0;
    row->in_quotes = false;
    row->too_big = line.length >= TABLE_LIMIT_LINE_BYTES;
    if (row->too_big)
        return;
    /* libcsv copies every cell a byte at a time, so it gets only the lines that need it. */
    if (memchr(line.text, '"', line.length))
        split_quoted(row, line, more);
    else
        split_plain(row, line);
}

bool span_is(Span span, const char *word)
{
    return span.length == strlen(word) && strncasecmp(span.text, word, span.length) == 0;
}

const char *span_shown(Arena *arena, Span span)
{
    enum { MOST = 48 };
    char *shown = arena_format(arena, "%.*s%s", (int)(span.length < MOST ? span.length : MOST), span.text,
                               span.length > MOST ? "..." : "");
    return text_terminal(arena, shown);
}
