#include "bench/report/publish.h"

#include "bench/base/folder.h"
#include "bench/report/frames_csv.h"
#include "bench/report/json.h"
#include "bench/report/page.h"
#include "bench/report/results_json.h"
#include "bench/report/summary.h"

#include <string.h>

enum { CSV_ROW_BYTES = 128 };

typedef void TextWriter(Arena *arena, FILE *stream, const Results *results);

size_t publish_expected_bytes(const RunRequest *request)
{
    /* Each case has up to two pictures, which are also in the page, and PNG takes about 1.5 bytes a pixel. */
    Display display = request->scenes[0].display;
    size_t pixels = request->settings.timing_only ? 0 : (size_t)display.width * display.height * display.view_count;
    size_t rows = request->scene_count * schedule_frame_limit(request->settings.seconds / (double)request->scene_count);
    return (1u << 20) + rows * CSV_ROW_BYTES + 4 * pixels * (request->cases.count + 1);
}

static void write_frames(Arena *arena, FILE *stream, const Results *results)
{
    frames_csv_write(arena, stream, results->run, results->place->device.software);
}

static void write_summary(Arena *arena, FILE *stream, const Results *results)
{
    summary_print(&(Sheet){.arena = arena, .stream = stream, .markdown = true}, results);
}

static void write_results(Arena *arena, FILE *stream, const Results *results)
{
    fputs(json_finish(arena, results_json(arena, results), true), stream);
}

static bool add_text(Output *output, const char *name, TextWriter *writer, const Results *results, Error *error)
{
    DraftFile draft;
    if (!output_draft(output, name, &draft, error))
        return false;
    writer(&draft.arena, draft.stream, results);
    return draft_commit(&draft, error);
}

static bool add_png(Output *output, const char *name, Bytes png, Error *error)
{
    DraftFile draft;
    if (!output_draft(output, name, &draft, error))
        return false;
    fwrite(png.data, 1, png.size, draft.stream);
    return draft_commit(&draft, error);
}

static bool add_gallery(Output *output, const Gallery *gallery, Error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < gallery->picture_count; i++)
        ok = add_png(output, picture_path(&output->arena, gallery, i), gallery->pictures[i].whole_png, error);
    for (size_t i = 0; ok && i < gallery->difference_count; i++)
        ok = add_png(output, difference_path(&output->arena, gallery, &gallery->differences[i]),
                     gallery->differences[i].heat_png, error);
    return ok;
}

static bool is_named_as_picture(Arena *arena, const char *name)
{
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        for (TelescopeUse use = 0; use < TELESCOPE_USE_COUNT; use++) {
            const char *start = arena_format(arena, "%s.%s.", feature_name(feature), telescope_use_name(use));
            if (strncmp(name, start, strlen(start)) == 0)
                return true;
        }
    }
    return false;
}

/* They would pass for this run's. A user's own files there stay. */
static void remove_earlier_pictures(Output *output)
{
    Arena *arena = &output->arena;
    const char *folder = folder_join(arena, output->path, "pictures");
    for (const char **name = folder_list(arena, folder, ".png"); *name; name++)
        if (is_named_as_picture(arena, *name))
            batch_remove(&output->batch, folder_join(arena, folder, *name));
}

bool publish_results(Output *output, const Results *results, Error *error)
{
    remove_earlier_pictures(output);
    for (size_t i = 0; i < results->run->galleries.count; i++)
        if (!add_gallery(output, &results->run->galleries.items[i], error))
            return false;
    return add_text(output, "frames.csv", write_frames, results, error) &&
           add_text(output, "summary.md", write_summary, results, error) &&
           add_text(output, "report.html", page_write, results, error) &&
           add_text(output, "results.json", write_results, results, error) && output_commit(output, error);
}
