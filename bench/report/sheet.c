#include "bench/report/sheet.h"

#include "bench/base/text.h"
#include "bench/measure/progress.h"

static const char BOLD[] = "\033[1m";
static const char DIM[] = "\033[2m";
static const char YELLOW[] = "\033[33m";

void table_add(Table *table, const char *cell)
{
    ARENA_APPEND(table->arena, table->cells, table->cell_count, cell);
}

void table_add_all(Table *table, const char *const *cells, size_t count)
{
    for (size_t i = 0; i < count; i++)
        table_add(table, cells[i]);
}

Sheet sheet_on_stdout(Arena *arena)
{
    return (Sheet){.arena = arena, .stream = stdout, .color = stream_takes_color(stdout)};
}

static const char *plain(const Sheet *sheet, const char *text)
{
    return (sheet->markdown ? text_markdown : text_terminal)(sheet->arena, text);
}

static void print_styled(const Sheet *sheet, const char *style, const char *text)
{
    bool styled = sheet->color && style;
    fprintf(sheet->stream, "%s%s%s", styled ? style : "", plain(sheet, text), styled ? "\033[0m" : "");
}

static void print_line(const Sheet *sheet, const char *start, const char *style, const char *text, const char *end)
{
    fputs(start, sheet->stream);
    print_styled(sheet, style, text);
    fputs(end, sheet->stream);
}

void sheet_heading(const Sheet *sheet, const char *text)
{
    print_line(sheet, sheet->markdown ? "### " : "", BOLD, text, "\n\n");
}

void sheet_paragraph(const Sheet *sheet, const char *text)
{
    print_line(sheet, "", nullptr, text, "\n\n");
}

void sheet_item(const Sheet *sheet, const char *text)
{
    print_line(sheet, "- ", nullptr, text, "\n");
}

void sheet_warning(const Sheet *sheet, const char *text)
{
    print_line(sheet, sheet->markdown ? "- **Note:** " : "! ", YELLOW, text, "\n");
}

void sheet_gap(const Sheet *sheet)
{
    fputc('\n', sheet->stream);
}

static int character_count(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += (*text & 0xc0) != 0x80;
    return count;
}

static void print_markdown_table(const Sheet *sheet, const Table *table)
{
    for (size_t i = 0; i < table->cell_count; i++) {
        print_line(sheet, "| ", nullptr, table->cells[i], (i + 1) % table->column_count ? " " : " |\n");
        for (size_t column = 0; i + 1 == table->column_count && column <= i; column++)
            fprintf(sheet->stream, "| ---%s%s", column < table->name_columns ? " " : ": ", column == i ? "|\n" : "");
    }
}

static void print_aligned_table(const Sheet *sheet, const Table *table)
{
    int *widths = ARENA_NEW(sheet->arena, int, table->column_count);
    for (size_t i = 0; i < table->cell_count; i++)
        if (character_count(table->cells[i]) > widths[i % table->column_count])
            widths[i % table->column_count] = character_count(table->cells[i]);

    for (size_t i = 0; i < table->cell_count; i++) {
        size_t column = i % table->column_count;
        int padding = widths[column] - character_count(table->cells[i]);
        bool is_name = column < table->name_columns;
        fprintf(sheet->stream, "  %*s", is_name ? 0 : padding, "");
        print_styled(sheet, i < table->column_count ? DIM : nullptr, table->cells[i]);
        if (column + 1 == table->column_count)
            sheet_gap(sheet);
        else if (is_name)
            fprintf(sheet->stream, "%*s", padding, "");
    }
}

void sheet_table(const Sheet *sheet, const Table *table)
{
    (sheet->markdown ? print_markdown_table : print_aligned_table)(sheet, table);
    sheet_gap(sheet);
}

const char *format_number(Arena *arena, double value, int decimals)
{
    bool rounds_to_zero = fabs(value) * pow(10, decimals) < 0.5; /* and must not print as -0.00 */
    return isfinite(value) ? arena_format(arena, "%.*f", decimals, rounds_to_zero ? 0 : value) : "-";
}

const char *format_margin(Arena *arena, Interval interval, int decimals)
{
    const char *estimate = format_number(arena, interval.estimate, decimals);
    if (isnan(interval.estimate))
        return estimate;
    double margin = interval_half_width(interval);
    return arena_format(arena, "%s ± %s", estimate, isnan(margin) ? "?" : format_number(arena, margin, decimals));
}

const char *format_range(Arena *arena, Interval interval, int decimals)
{
    if (isnan(interval.low))
        return format_margin(arena, interval, decimals);
    return arena_format(arena, "%s (%s to %s)", format_number(arena, interval.estimate, decimals),
                        format_number(arena, interval.low, decimals), format_number(arena, interval.high, decimals));
}
