/* Headings, sentences and tables, for a terminal or as Markdown. Whatever is passed in stays plain text. */
#pragma once

#include "bench/base/arena.h"
#include "bench/stats/interval.h"

#include <stdio.h>

typedef struct {
    Arena *arena;
    FILE *stream;
    bool markdown;
    bool color;
} Sheet;

/* Set all but the cells. */
typedef struct {
    Arena *arena;
    size_t column_count;
    size_t name_columns; /* these come first and are set to the left; the rest are numbers */
    const char **cells;  /* row by row, from the header */
    size_t cell_count;
} Table;

void table_add(Table *table, const char *cell);
void table_add_all(Table *table, const char *const *cells, size_t count);
#define TABLE_ADD(table, ...) \
    table_add_all(table, (const char *[]){__VA_ARGS__}, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))

Sheet sheet_on_stdout(Arena *arena);

/* Headings, paragraphs and tables leave a blank line after them. A list of items ends with sheet_gap. */
void sheet_heading(const Sheet *sheet, const char *text);
void sheet_paragraph(const Sheet *sheet, const char *text);
void sheet_table(const Sheet *sheet, const Table *table);
void sheet_item(const Sheet *sheet, const char *text);
void sheet_warning(const Sheet *sheet, const char *text); /* an item that stands out */
void sheet_gap(const Sheet *sheet);

/* Each gives "-" for what is not known. */
const char *format_number(Arena *arena, double value, int decimals);
const char *format_margin(Arena *arena, Interval interval, int decimals); /* 1.25 ± 0.10 */
const char *format_range(Arena *arena, Interval interval, int decimals);  /* 1.25 (1.15 to 1.40) */

/* Enough to show a hundredth of a frame of this length, or finer. */
static inline int decimals_for_ms(double frame_ms)
{
    return frame_ms < 5 ? 3 : 2;
}
