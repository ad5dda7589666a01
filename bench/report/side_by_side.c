#include "bench/report/side_by_side.h"

#include "bench/report/findings.h"
#include "bench/stats/change.h"

#include <string.h>

/* What changes the work or the machine. Paths, lengths of runs and readings such as temperatures do not. */
static const char *const telling_details[] = {
    "device.name",          "device.driver",  "device.driver_version", "device.threads",      "device.serial",
    "device.in_xr_session", "settings.scene", "settings.scene_hash",   "settings.trace_hash", "settings.headset",
    "settings.hz",          "settings.scale", "settings.width",        "settings.height",     "settings.views",
    "settings.msaa",        "settings.set",   "settings.sweep",        "settings.seed",
};

static const char *detail_or_none(const SavedRun *run, const char *key)
{
    const char *value = saved_detail(run, key);
    return value && strcmp(value, "null") != 0 ? value : "none";
}

static void print_flaws(const Sheet *sheet, const char *name, const SavedRun *run, const SavedRun *other)
{
    if (run->partial)
        sheet_warning(sheet, arena_format(sheet->arena, "%s is partial: it ended early.", name));
    if (run->throttled)
        sheet_warning(sheet, arena_format(sheet->arena, "%s was throttled by heat.", name));
    for (size_t i = 0; other && i < run->case_count; i++) {
        if (!saved_counterpart(other, &run->cases[i]))
            sheet_warning(sheet, arena_format(sheet->arena, "%s alone has %s.", name,
                                              saved_case_title(sheet->arena, &run->cases[i])));
    }
}

void print_mismatches(const Sheet *sheet, const SavedRun *old, const SavedRun *new)
{
    for (size_t i = 0; i < COUNT_OF(telling_details); i++) {
        const char *before = detail_or_none(old, telling_details[i]);
        const char *after = detail_or_none(new, telling_details[i]);
        if (strcmp(before, after) != 0)
            sheet_warning(sheet, arena_format(sheet->arena, "Warning: %s differs: %s, then %s.", telling_details[i],
                                              before, after));
    }
    print_flaws(sheet, "The old run", old, new);
    print_flaws(sheet, "The new run", new, old);
}

static Showing showing_of(const SavedCase *item)
{
    return (Showing){item->poses, item->pose_gpu_ms, item->control_gpu_ms, item->wander, item->drift};
}

static const char *format_change(Arena *arena, Interval ratio)
{
    return format_range(arena, (Interval){100 * (ratio.estimate - 1), 100 * (ratio.low - 1), 100 * (ratio.high - 1)},
                        1);
}

static const char *change_verdict(const Change *change, const Change *reverse, double fail_share)
{
    if (change_is_regression(change, fail_share))
        return "REGRESSION";
    bool may_be_over = isfinite(fail_share) && !(change->frame.high <= 1 + fail_share);
    if (change_is_regression(change, 0))
        return may_be_over ? "slower, inconclusive" : "slower";
    if (change_is_regression(reverse, 0))
        return "faster";
    return may_be_over ? "inconclusive" : "within noise";
}

static void warn_if_short(const Sheet *sheet, const char *name, const SavedRun *run)
{
    for (size_t i = 0; i < run->case_count; i++) {
        if (!isnan(run->cases[i].wander))
            continue;
        sheet_warning(sheet, arena_format(sheet->arena,
                                          "Warning: the %s run was too short to tell how steady its machine was, so "
                                          "only a very large change in the whole frame can show. Raise --seconds.",
                                          name));
        return;
    }
}

size_t print_changes(const Sheet *sheet, const SavedRun *old, const SavedRun *new, double fail_share)
{
    Arena *arena = sheet->arena;
    size_t regression_count = 0;
    Table table = {.arena = arena, .column_count = 8, .name_columns = 2};
    TABLE_ADD(&table, "case", "verdict", "old ms", "new ms", "change %", "against off %", "old added ms",
              "new added ms");
    for (const SavedCase *before = old->cases; before < old->cases + old->case_count; before++) {
        const SavedCase *after = saved_counterpart(new, before);
        if (!after)
            continue;
        Showing showings[] = {showing_of(before), showing_of(after)};
        Change change = change_between(&showings[0], &showings[1]);
        Change reverse = change_between(&showings[1], &showings[0]);
        regression_count += change_is_regression(&change, fail_share);
        int decimals = decimals_for_ms(old->cases[0].median_gpu_ms);
        TABLE_ADD(&table, saved_case_title(arena, before), change_verdict(&change, &reverse, fail_share),
                  format_number(arena, change.old_ms, decimals), format_number(arena, change.new_ms, decimals),
                  format_change(arena, change.frame), format_change(arena, change.against_control),
                  before->is_control ? "-" : format_margin(arena, before->added_gpu_ms, decimals),
                  after->is_control ? "-" : format_margin(arena, after->added_gpu_ms, decimals));
    }
    for (size_t i = 0; i < 2; i++) {
        const SavedRun *run = i ? new : old;
        sheet_item(sheet, arena_format(arena, "%s: %s on %s (%s), passbench %s", i ? "new" : "old",
                                       detail_or_none(run, "settings.scene"), detail_or_none(run, "device.name"),
                                       detail_or_none(run, "device.driver_version"), run->build));
    }
    sheet_gap(sheet);
    sheet_table(sheet, &table);
    sheet_item(sheet, "Times are whole GPU frames. Intervals are 95%, and allow for the noise between separate runs.");
    warn_if_short(sheet, "old", old);
    warn_if_short(sheet, "new", new);
    if (old->software || new->software)
        sheet_warning(sheet, software_caveat);
    return regression_count;
}

void print_headsets(const Sheet *sheet, const SavedRun *runs, const char *const *serials, size_t count)
{
    Arena *arena = sheet->arena;
    Table table = {.arena = arena, .column_count = count + 1, .name_columns = 1};
    table_add(&table, "");
    table_add_all(&table, serials, count);
    static const char *const rows[][2] = {{"device", "device.name"},
                                          {"headset", "settings.headset"},
                                          {"eye width", "settings.width"},
                                          {"eye height", "settings.height"}};
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        table_add(&table, rows[row][0]);
        for (size_t i = 0; i < count; i++)
            table_add(&table, detail_or_none(&runs[i], rows[row][1]));
    }
    for (const SavedCase *first = runs[0].cases; first < runs[0].cases + runs[0].case_count; first++) {
        table_add(&table, arena_format(arena, "%s: %s ms", saved_case_title(arena, first),
                                       first->is_control ? "frame" : "added"));
        for (size_t i = 0; i < count; i++) {
            const SavedCase *item = saved_counterpart(&runs[i], first);
            int decimals = decimals_for_ms(runs[i].cases[0].median_gpu_ms);
            table_add(&table, !item              ? "-"
                              : item->is_control ? format_number(arena, item->median_gpu_ms, decimals)
                                                 : format_margin(arena, item->added_gpu_ms, decimals));
        }
    }
    sheet_heading(sheet, arena_format(arena, "%s on each headset", detail_or_none(&runs[0], "settings.scene")));
    sheet_table(sheet, &table);
    for (size_t i = 0; i < count; i++) {
        print_flaws(sheet, serials[i], &runs[i], nullptr);
        if (runs[i].software)
            sheet_warning(sheet, arena_format(arena, "%s: %s", serials[i], software_caveat));
    }
}
