/* A check's results as files: a page for people, JUnit for CI, JSON for scripts, and the pictures that differ. */
#include "bench/base/batch.h"
#include "bench/golden/folder.h"
#include "bench/golden/golden.h"
#include "bench/report/text.h"

#include <stdlib.h>
#include <string.h>

/* Past this, the page links to the pictures beside it, so that a browser can still open it. */
enum { EMBEDDED_LIMIT_BYTES = 32 << 20 };

enum { VIEW_EXPECTED, VIEW_ACTUAL, VIEW_HEAT, VIEW_COUNT };
static const char *const view_captions[VIEW_COUNT] = {"Expected", "Actual", "Heat map"};
static const char *const view_endings[VIEW_COUNT] = {".expected.png", ".actual.png", ".heat.png"};

static const char style[] = {
#include "bench/golden/report.css.inc"
    0};
static const char script[] = {
#include "bench/golden/report.js.inc"
    0};

typedef struct {
    Arena *arena;
    FILE *stream;
    const GoldenResults *results;
    const DeviceInfo *device;
    size_t embedded_bytes;
} Page;

static Bytes view_png(const GoldenOutcome *outcome, int view)
{
    Bytes pngs[VIEW_COUNT] = {outcome->expected_png, outcome->actual_png, outcome->heat_png};
    return outcome->status == GOLDEN_IDENTICAL ? (Bytes){0} : pngs[view];
}

static const char *view_path(Arena *arena, const GoldenOutcome *outcome, int view)
{
    return arena_format(arena, "differences/%s%s", outcome->name, view_endings[view]);
}

static void write_source(Page *page, const GoldenOutcome *outcome, int view)
{
    Arena scratch = {0};
    page->embedded_bytes += view_png(outcome, view).size;
    if (page->embedded_bytes <= EMBEDDED_LIMIT_BYTES)
        fputs(text_png_url(&scratch, view_png(outcome, view)), page->stream);
    else
        for (const char *at = view_path(&scratch, outcome, view); *at; at++)
            fprintf(page->stream, *at == '/' ? "%c" : "%%%02X", (unsigned char)*at);
    arena_free(&scratch);
}

static void write_figure(Page *page, const GoldenOutcome *outcome, int view)
{
    fprintf(page->stream, "<figure><figcaption>%s</figcaption><div class=\"picture\">", view_captions[view]);
    if (view_png(outcome, view).size) {
        fprintf(page->stream, "<img alt=\"%s\" src=\"", view_captions[view]);
        write_source(page, outcome, view);
        fputs("\">", page->stream);
    } else {
        fputs("<p>None</p>", page->stream);
    }
    if (outcome->status == GOLDEN_FAILED) {
        Cluster box = outcome->largest;
        fprintf(page->stream, "<span class=\"box\" style=\"left:%.2f%%;top:%.2f%%;width:%.2f%%;height:%.2f%%\"></span>",
                100.0 * box.left / outcome->width, 100.0 * box.top / outcome->height,
                100.0 * box.width / outcome->width, 100.0 * box.height / outcome->height);
    }
    fputs("</div></figure>\n", page->stream);
}

static void write_outcome(Page *page, const GoldenOutcome *outcome)
{
    fprintf(page->stream, "<section><h2><span class=\"%s\">%s</span> %s</h2>\n<p>%s</p>\n",
            golden_failed(outcome) ? "bad" : "good", golden_status_name(outcome->status),
            text_markup(page->arena, outcome->name), text_markup(page->arena, outcome->message));
    if (outcome->shot) {
        fputs("<div class=\"views\">\n", page->stream);
        for (int view = 0; view < VIEW_COUNT; view++)
            write_figure(page, outcome, view);
        fputs("</div>", page->stream);
    }
    fputs("</section>\n", page->stream);
}

static void write_html(Page *page)
{
    const GoldenResults *results = page->results;
    const char *headline = results->failure_count
                               ? arena_format(page->arena, "%zu of %zu failed", results->failure_count, results->count)
                               : arena_format(page->arena, "all %zu passed", results->count);
    fprintf(page->stream,
            "<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width\">\n<title>Goldens: %s</title>\n<style>%s</style>\n"
            "<h1>Goldens: %s</h1>\n<p>%s, %s</p>\n",
            headline, style, headline, text_markup(page->arena, page->device->name),
            text_markup(page->arena, page->device->driver_version));
    if (results->driver_note)
        fprintf(page->stream, "<p class=\"note\">%s</p>\n", text_markup(page->arena, results->driver_note));

    size_t i = 0;
    if (results->count && results->outcomes->status != GOLDEN_IDENTICAL)
        fputs("<p>Worst first. A box marks the largest cluster of wrong pixels. Click a picture to enlarge it.</p>\n",
              page->stream);
    for (; i < results->count && results->outcomes[i].status != GOLDEN_IDENTICAL; i++)
        write_outcome(page, &results->outcomes[i]);
    fprintf(page->stream, "<details><summary>%zu identical to their goldens</summary><ul>\n", results->count - i);
    for (; i < results->count; i++)
        fprintf(page->stream, "<li>%s</li>\n", text_markup(page->arena, results->outcomes[i].name));
    fprintf(page->stream, "</ul></details>\n<dialog><p></p><img alt=\"\"></dialog>\n<script>%s</script>\n</html>\n",
            script);
}

static void write_junit(Page *page)
{
    const GoldenResults *results = page->results;
    const char *driver = text_markup(page->arena, page->device->driver);
    const char *note = text_markup(page->arena, results->driver_note ? results->driver_note : "");
    fprintf(page->stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"golden.%s\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"0\">\n",
            driver, results->count, results->failure_count);
    for (size_t i = 0; i < results->count; i++) {
        const GoldenOutcome *outcome = &results->outcomes[i];
        fprintf(page->stream, "    <testcase classname=\"golden.%s.%s\" name=\"%s\"", driver,
                text_markup(page->arena, outcome->scene), text_markup(page->arena, outcome->name));
        if (golden_failed(outcome))
            fprintf(page->stream, ">\n      <failure type=\"%s\" message=\"%s\">%s</failure>\n    </testcase>\n",
                    golden_status_name(outcome->status), text_markup(page->arena, outcome->message), note);
        else
            fputs("/>\n", page->stream);
    }
    fputs("  </testsuite>\n</testsuites>\n", page->stream);
}

static void write_json(Page *page)
{
    cJSON *array = golden_results_json(page->results);
    char *text = cJSON_Print(array);
    fprintf(page->stream, "%s\n", text ? text : "null");
    cJSON_free(text);
    cJSON_Delete(array);
}

static bool stage_page(Batch *batch, const char *path, void (*write)(Page *), Page page, Error *error)
{
    Bytes text = {0};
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
            Bytes png = view_png(&results->outcomes[i], view);
            const char *path = view_path(&batch->arena, &results->outcomes[i], view);
            if (png.size && !batch_write(batch, folder_join(&batch->arena, folder, path), png, error))
                return false;
        }
    }
    return true;
}

bool golden_write_report(const char *folder, const GoldenResults *results, const DeviceInfo *device, Error *error)
{
    Batch batch = {0};
    Page page = {.arena = &batch.arena, .results = results, .device = device};
    bool ok = batch_claim(&batch, folder, error) && stage_differences(&batch, folder, results, error) &&
              stage_page(&batch, folder_join(page.arena, folder, "report.html"), write_html, page, error) &&
              stage_page(&batch, folder_join(page.arena, folder, "junit.xml"), write_junit, page, error) &&
              stage_page(&batch, folder_join(page.arena, folder, "goldens.json"), write_json, page, error) &&
              batch_commit(&batch, error);
    batch_end(&batch);
    return ok;
}
