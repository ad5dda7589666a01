/* Text as lines of cells. */
#pragma once

#include "bench/base/arena.h"
#include "passes/error.h"

enum { TABLE_LIMIT_COLUMNS = 4096, TABLE_LIMIT_LINE_BYTES = 1 << 20 };

typedef struct {
    const char *text;
    size_t length;
} Span;

typedef struct {
    Span span;     /* without its line end or the spaces before it */
    size_t number; /* from 1 */
    bool ended;    /* false for a last line with no line end */
} Line;

typedef struct {
    const char *at; /* in text that ends with a NUL */
    size_t lines_read;
} LineReader;

/* Skips blank lines. False at the end. */
bool line_next(LineReader *reader, Line *line);

/* The length of a comment's opening, or zero. */
size_t line_comment_mark(Line line);

/* One row at a time. */
typedef struct {
    Span *cells; /* trimmed and unquoted */
    size_t count;
    char *unquoted;
    size_t unquoted_size;
    char separator; /* a space stands for any run of spaces and tabs */
    bool in_quotes; /* the row ended inside a quoted cell */
    bool too_big;
} Row;

Row row_create(Arena *arena);

/* A quoted cell may go on over the lines that `more` gives, unless that is nullptr. */
void row_split(Row *row, Span line, LineReader *more);

bool span_is(Span span, const char *word); /* in any case */

/* Short, and with no control characters, for a message. */
const char *span_shown(Arena *arena, Span span);
