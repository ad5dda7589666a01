/* Puts a check's files in their folder, with the pictures that differ. */
#include "bench/base/batch.h"
#include "bench/base/folder.h"
#include "bench/golden/report_files.h"
#include "bench/report/json.h"

#include <stdlib.h>

static const char *const view_endings[VIEW_COUNT] = {".expected.png", ".actual.png", ".heat.png"};

Bytes golden_view_png(const GoldenOutcome *outcome, int view)
{
    Bytes pngs[VIEW_COUNT] = {outcome->expected_png, outcome->actual_png, outcome->heat_png};
    return outcome->status == GOLDEN_IDENTICAL ? (Bytes){} : pngs[view];
}

const char *golden_view_path(Arena *arena, const GoldenOutcome *outcome, int view)
{
    return arena_format(arena, "differences/%s%s", outcome->name, view_endings[view]);
}

static void write_json(Page *page)
{
    fputs(json_finish(page->arena, golden_results_json(page->results), true), page->stream);
}

static bool stage_page(Batch *batch, const char *path, void (*write)(Page *), Page page, Error *error)
{
    Bytes text = {};
    page.stream = open_memstream(&text.data, &text.size);
    if (page.stream)
        write(&page);
    if (!page.stream || fclose(page.stream) != 0)
        arena_out_of_memory();
    bool ok = batch_write(batch, path, text, error);
    free(text.data);
    return ok;
}

/* An earlier check's pictures would pass for this one's. */
static void remove_old_differences(Batch *batch, const char *folder)
{
    Arena *arena = &batch->arena;
    const char *differences = folder_join(arena, folder, "differences");
    for (const char **scene = folder_list(arena, differences, ""); *scene; scene++) {
        const char *scene_folder = folder_join(arena, differences, *scene);
        for (int view = 0; view < VIEW_COUNT; view++)
            for (const char **file = folder_list(arena, scene_folder, view_endings[view]); *file; file++)
                batch_remove(batch, folder_join(arena, scene_folder, *file));
    }
}

static bool stage_differences(Batch *batch, const char *folder, const GoldenResults *results, Error *error)
{
    remove_old_differences(batch, folder);
    for (size_t i = 0; i < results->count; i++) {
        for (int view = 0; view < VIEW_COUNT; view++) {
            Bytes png = golden_view_png(&results->outcomes[i], view);
            const char *path = golden_view_path(&batch->arena, &results->outcomes[i], view);
            if (png.size && !batch_write(batch, folder_join(&batch->arena, folder, path), png, error))
                return false;
        }
    }
    return true;
}

bool golden_write_report(const char *folder, const GoldenResults *results, const DeviceInfo *device, Error *error)
{
    Batch batch = {};
    Page page = {.arena = &batch.arena, .results = results, .device = device};
    bool ok = batch_claim(&batch, folder, error) && stage_differences(&batch, folder, results, error) &&
              stage_page(&batch, folder_join(page.arena, folder, "report.html"), golden_write_html, page, error) &&
              stage_page(&batch, folder_join(page.arena, folder, "junit.xml"), golden_write_junit, page, error) &&
              stage_page(&batch, folder_join(page.arena, folder, "goldens.json"), write_json, page, error) &&
              batch_commit(&batch, error);
    batch_end(&batch);
    return ok;
}
