/* A check's results for CI. */
#include "bench/base/text.h"
#include "bench/golden/report_files.h"

void golden_write_junit(Page *page)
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
