#include "bench/live/terminal.h"

#include "bench/base/interrupt.h"
#include "bench/base/text.h"
#include "bench/report/sheet.h"

#include <inttypes.h>

static bool record(void *context, const Input *input, Error *error)
{
    Terminal *terminal = context;
    return trace_writer_add(&terminal->writer, input, error);
}

static void say(void *, const char *news)
{
    text_print(stderr, "%s\n", news);
}

static bool wants_to_stop(void *)
{
    return interrupt_requested();
}

bool terminal_open(Terminal *terminal, const Scene *scene, Techniques techniques, const char *record_path, Error *error)
{
    *terminal = (Terminal){.scene = scene,
                           .record_path = record_path,
                           .settings = {scene->rig, scene->staging, techniques, scene->display.msaa,
                                        (float)scene->scale, scene->headset.hz},
                           .host = {record_path ? record : nullptr, say, wants_to_stop, terminal}};
    terminal->settings.staging.script = (Script){};
    interrupt_catch();
    return !record_path || trace_writer_open(&terminal->writer, record_path, staging_start(&scene->staging), error);
}

static const char *format_ms(Arena *arena, double ms)
{
    return format_number(arena, ms, panel_decimals(ms));
}

static void print_rows(const Sheet *sheet, const LiveSummary *summary)
{
    Arena *arena = sheet->arena;
    Table table = {.arena = arena, .column_count = 9, .name_columns = 3};
    TABLE_ADD(&table, "telescope", "viewmodel", "state", "frames", "missed", "GPU ms", "p99", "CPU ms", "p99");
    for (const TallyRow *row = summary->rows; row < summary->rows + summary->row_count; row++) {
        for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
            table_add(&table, technique_info(feature, row->techniques.of[feature])->name);
        TABLE_ADD(&table, telescope_use_name(row->use), arena_format(arena, "%" PRIu64, row->frames),
                  arena_format(arena, "%" PRIu64, row->missed), format_ms(arena, row->gpu_ms.median),
                  format_ms(arena, row->gpu_ms.p99), format_ms(arena, row->cpu_ms.median),
                  format_ms(arena, row->cpu_ms.p99));
    }
    sheet_table(sheet, &table);
}

static void print_summary(const Sheet *sheet, const Scene *scene, const LiveSummary *summary)
{
    Arena *arena = sheet->arena;
    const LiveTotals *totals = &summary->totals;
    Display display = totals->display;
    sheet_heading(sheet, arena_format(arena, "%s on %s", scene->name, totals->device.name));
    sheet_paragraph(sheet, arena_format(arena, "%.1f s at %s%ux%u with %ux MSAA. The budget is %.1f ms (%.0f Hz).",
                                        totals->seconds, display.view_count > 1 ? "2 x " : "", display.width,
                                        display.height, display.msaa, totals->budget_ms, 1e3 / totals->budget_ms));
    print_rows(sheet, summary);
    if (totals->grabs)
        sheet_item(sheet, arena_format(arena, "The spyglass: grabbed %u, opened %u, shut %u.", totals->grabs,
                                       totals->openings, totals->shuttings));
    sheet_item(sheet, "Times are medians of whatever was in view. To compare techniques, use `passbench run`.");
    if (totals->device.software)
        sheet_warning(sheet, "A CPU plays the GPU here, so these times do not predict a real GPU's.");
    sheet_gap(sheet);
}

/* A trace holds no eyes, and the spyglass is drawn to one. */
static void print_recording(const Terminal *terminal, size_t row_count, float ipd_m)
{
    printf("Recorded %zu rows in %s. To measure them, give `passbench run` that file as --trace", row_count,
           terminal->record_path);
    if (ipd_m > 0 && fabsf(ipd_m - terminal->scene->headset.ipd_m) >= 1e-4f)
        printf(", and --set headset.ipd=%.4f for this user's eyes", (double)ipd_m);
    puts(".");
}

bool terminal_close(Terminal *terminal, const LiveSummary *summary, bool ok, Error *error)
{
    Arena arena = {};
    Sheet sheet = sheet_on_stdout(&arena);
    if (summary->row_count)
        print_summary(&sheet, terminal->scene, summary);
    arena_free(&arena);

    size_t row_count = terminal->writer.row_count;
    bool kept = trace_writer_close(&terminal->writer, ok ? error : &(Error){});
    if (kept && row_count)
        print_recording(terminal, row_count, summary->totals.ipd_m);
    return ok && kept;
}
