/* A check's results as a page for people. */
#include "bench/base/text.h"
#include "bench/golden/report_files.h"

/* Past this, the page links to the pictures beside it, so that a browser can still open it. */
enum { EMBEDDED_LIMIT_BYTES = 32 << 20 };

static const char *const view_captions[VIEW_COUNT] = {"Expected", "Actual", "Heat map"};

static const char *const style = (const char *)(const unsigned char[]){
#embed "bench/golden/report.css"
    , 0};
static const char *const script = (const char *)(const unsigned char[]){
#embed "bench/golden/report.js"
    , 0};

static void write_source(Page *page, const GoldenOutcome *outcome, int view)
{
    Arena scratch = {};
    page->embedded_bytes += golden_view_png(outcome, view).size;
    if (page->embedded_bytes <= EMBEDDED_LIMIT_BYTES)
        fputs(text_png_url(&scratch, golden_view_png(outcome, view)), page->stream);
    else
        for (const char *at = golden_view_path(&scratch, outcome, view); *at; at++)
            fprintf(page->stream, *at == '/' ? "%c" : "%%%02X", (unsigned char)*at);
    arena_free(&scratch);
}

static void write_figure(Page *page, const GoldenOutcome *outcome, int view)
{
    fprintf(page->stream, "<figure><figcaption>%s</figcaption><div class=\"picture\">", view_captions[view]);
    if (golden_view_png(outcome, view).size) {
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

void golden_write_html(Page *page)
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
