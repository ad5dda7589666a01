#include "bench/report/summary.h"

/* So that summary.md fits a pull request's comment, however many cases and shots there are. */
enum { LISTED_VERDICT_LIMIT = 45, LISTED_GOLDEN_LIMIT = 10 };

/* One feature of one measurement. */
typedef struct {
    const Sheet *sheet;
    Arena *arena;
    const CaseList *cases;
    const Measurement *measurement;
    const Analysis *analysis;
    size_t control, end;
    int decimals;
} Section;

static void print_cases(const Section *section)
{
    Arena *arena = section->arena;
    Table table = {.arena = arena, .column_count = 9, .name_columns = 1};
    TABLE_ADD(&table, "technique", "frame ms", "p95", "added GPU ms", "added CPU ms", "draws", "triangles",
              "traffic MB", "FLIP");
    for (size_t i = section->control; i < section->end; i++) {
        const CaseResult *result = &section->analysis->cases[i];
        const Cost *cost = &result->costs[WHOLE_TRACE];
        bool is_control = i == section->control;
        TABLE_ADD(&table, section->cases->items[i].name, format_number(arena, result->gpu_ms.median, section->decimals),
                  format_number(arena, result->gpu_ms.p95, section->decimals),
                  is_control ? "-" : format_margin(arena, cost->added_gpu_ms, section->decimals),
                  is_control ? "-" : format_margin(arena, cost->added_cpu_ms, 3),
                  format_number(arena, result->draws, 0), format_number(arena, result->triangles, 0),
                  format_number(arena, result->attachment_bytes / 1e6, 1),
                  format_number(arena, is_control ? NAN : result->flip.mean, 4));
    }
    sheet_table(section->sheet, &table);
}

/* A table with a column for each use of the telescope that was measured. */
static Table table_of_uses(const Section *section, const char *corner)
{
    Table table = {.arena = section->arena, .name_columns = 1};
    table_add(&table, corner);
    for (int use = 0; use < TELESCOPE_USE_COUNT; use++)
        if (section->analysis->pose_counts[use])
            table_add(&table, part_title(use));
    table.column_count = table.cell_count;
    return table;
}

/* Each technique's added cost, and then the default's as a share of each other's. */
static void print_uses(const Section *section)
{
    const Analysis *analysis = section->analysis;
    const Case *cases = section->cases->items;
    Table table = table_of_uses(section, "added GPU ms");
    size_t chosen = section->end;
    for (size_t i = section->control + 1; i < section->end; i++) {
        chosen = chosen == section->end && case_info(&cases[i])->is_default ? i : chosen;
        table_add(&table, cases[i].name);
        for (int use = 0; use < TELESCOPE_USE_COUNT; use++)
            if (analysis->pose_counts[use])
                table_add(&table,
                          format_margin(section->arena, analysis->cases[i].costs[use].added_gpu_ms, section->decimals));
    }
    for (size_t i = section->control + 1; chosen < section->end && i < section->end; i++) {
        if (i == chosen)
            continue;
        table_add(&table, arena_format(section->arena, "%s / %s", cases[chosen].name, cases[i].name));
        for (int use = 0; use < TELESCOPE_USE_COUNT; use++)
            if (analysis->pose_counts[use])
                table_add(&table,
                          format_range(section->arena, analysis_contrast(analysis, chosen, i, use).added_ratio, 2));
    }
    if (table.column_count > 2 && table.cell_count > table.column_count)
        sheet_table(section->sheet, &table);
}

static void print_verdicts(const Section *section)
{
    size_t count = 0;
    for (size_t i = 0; i < section->analysis->comparison_count; i++) {
        const Comparison *comparison = &section->analysis->comparisons[i];
        if (section->cases->items[comparison->a].control == section->control && count++ < LISTED_VERDICT_LIMIT)
            sheet_item(section->sheet, finding_verdict(section->arena, section->cases, section->analysis, comparison));
    }
    if (count > LISTED_VERDICT_LIMIT)
        sheet_item(section->sheet, "The other verdicts are in results.json.");
    for (size_t i = section->control + 1; i < section->end; i++) {
        const TechniqueInfo *info = case_info(&section->cases->items[i]);
        if (info->omits && section->cases->items[i].name == info->name && ++count)
            sheet_item(section->sheet, arena_format(section->arena, "%s leaves out %s.", info->name, info->omits));
    }
    if (count)
        sheet_gap(section->sheet);
}

static void print_feature(const Section *section)
{
    Feature feature = section->cases->items[section->control].feature;
    const char *title = feature_name(feature);
    if (!world_has_feature(&section->measurement->scene->world, feature))
        title = arena_format(section->arena, "the plain frame, with no %s", title);
    if (*section->measurement->setting)
        title = arena_format(section->arena, "%s with %s", title, section->measurement->setting);
    if (is_ranked(section->cases, section->control))
        title = arena_format(section->arena, "%s: %s", title,
                             finding_winner(section->arena, section->cases, section->analysis, section->control));
    sheet_heading(section->sheet, title);
    print_cases(section);
    if (feature == FEATURE_TELESCOPE)
        print_uses(section);
    print_verdicts(section);
}

static void print_feature_sweep(const Section *section, const Run *run)
{
    Arena *arena = section->arena;
    bool ranked = is_ranked(section->cases, section->control);
    Table table = {.arena = arena, .name_columns = 1 + ranked};
    table_add(&table, run->request->sweep_key);
    if (ranked)
        table_add(&table, "cheapest");
    for (size_t i = section->control; i < section->end; i++)
        table_add(&table, i == section->control ? "frame ms when off" : section->cases->items[i].name);
    table.column_count = table.cell_count;

    for (size_t point = 0; point < run->measurement_count; point++) {
        const Analysis *analysis = &run->measurements[point].analysis;
        table_add(&table, run->request->sweep_values[point]);
        if (ranked) {
            Ranking ranking = ranking_of(section->cases, analysis, section->control);
            table_add(&table, ranking.rivals ? "not clear" : section->cases->items[ranking.leader].name);
        }
        table_add(&table, format_number(arena, analysis->cases[section->control].gpu_ms.median, section->decimals));
        for (size_t i = section->control + 1; i < section->end; i++)
            table_add(&table,
                      format_margin(arena, analysis->cases[i].costs[WHOLE_TRACE].added_gpu_ms, section->decimals));
    }
    sheet_heading(section->sheet,
                  arena_format(arena, "%s: added GPU ms by %s",
                               feature_name(section->cases->items[section->control].feature), run->request->sweep_key));
    sheet_table(section->sheet, &table);
}

static void print_quality_sweep(const Section *section, const Run *run)
{
    if (section->end == section->control + 1 || isnan(section->analysis->cases[section->control].flip.mean))
        return;
    Table table = {.arena = section->arena, .column_count = section->end - section->control, .name_columns = 1};
    table_add(&table, "FLIP");
    for (size_t i = section->control + 1; i < section->end; i++)
        table_add(&table, section->cases->items[i].name);
    for (size_t point = 0; point < run->measurement_count; point++) {
        table_add(&table, run->request->sweep_values[point]);
        for (size_t i = section->control + 1; i < section->end; i++)
            table_add(&table, format_number(section->arena, run->measurements[point].analysis.cases[i].flip.mean, 4));
    }
    sheet_table(section->sheet, &table);
}

static void print_goldens(const Sheet *sheet, const GoldenResults *goldens)
{
    if (!goldens->count)
        return;
    sheet_item(sheet, arena_format(sheet->arena, "%zu of %zu golden images passed.",
                                   goldens->count - goldens->failure_count, goldens->count));
    for (size_t i = 0; i < goldens->failure_count && i < LISTED_GOLDEN_LIMIT; i++)
        sheet_warning(sheet,
                      arena_format(sheet->arena, "%s: %s", goldens->outcomes[i].name, goldens->outcomes[i].message));
}

void summary_print(const Sheet *sheet, const Results *results)
{
    Arena *arena = sheet->arena;
    const Run *run = results->run;
    const CaseList *cases = &run->request->cases;
    const Measurement *first = &run->measurements[0];
    sheet_heading(sheet, arena_format(arena, "%s%s: %s", first->scene->name, run->partial ? " (partial)" : "",
                                      finding_setup(arena, results)));

    Section section = {sheet,
                       arena,
                       cases,
                       first,
                       &first->analysis,
                       .decimals = decimals_for_ms(first->analysis.cases[0].gpu_ms.median)};
    for (; section.end < cases->count; section.control = section.end) {
        section.end = section.control + cases_in_feature(cases, section.control);
        print_feature(&section);
        if (run->request->sweep_key) {
            print_feature_sweep(&section, run);
            print_quality_sweep(&section, run);
        }
    }

    Sentences sweep = findings_of_sweep(arena, run);
    for (size_t i = 0; i < sweep.count; i++)
        sheet_item(sheet, sweep.lines[i]);
    for (const Measurement *each = first; each < first + run->measurement_count; each++)
        sheet_item(sheet,
                   arena_format(arena, "%s%s%s", each->setting, *each->setting ? ": " : "", finding_stop(arena, each)));
    sheet_item(sheet, "Frame times are medians. Ranges and ± are 95% intervals.");
    print_goldens(sheet, &run->goldens);
    Sentences notes = findings_to_note(arena, results);
    for (size_t i = 0; i < notes.count; i++)
        sheet_warning(sheet, notes.lines[i]);
}
