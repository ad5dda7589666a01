/* Makes the goldens agree with a check's results. */
#include "bench/base/batch.h"
#include "bench/golden/manifest.h"
#include "bench/image/parallel.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const GoldenOutcome *outcome;
    Arena arena;
    Bytes png; /* if the golden is to be written */
} Entry;

static bool needs_writing(const GoldenOutcome *outcome)
{
    return golden_failed(outcome) && outcome->status != GOLDEN_ORPHANED;
}

static void pack(void *context, size_t index, size_t)
{
    Entry *entry = (Entry *)context + index;
    if (!needs_writing(entry->outcome))
        return;
    Arena scratch = {};
    Image image;
    Error ignored;
    entry->png = entry->outcome->actual_png;
    if (image_decode_png(&scratch, entry->outcome->name, entry->png, &image, &ignored))
        entry->png = image_encode_small_png(&entry->arena, image);
    arena_free(&scratch);
}

static int by_set(const void *a, const void *b)
{
    return strcmp(((const Entry *)a)->outcome->set_folder, ((const Entry *)b)->outcome->set_folder);
}

/* The manifest is read under the folder's lock, so that shards may update one set at once. */
static bool stage_set(Batch *batch, const Entry *entries, size_t count, const DeviceInfo *device, Error *error)
{
    const char *folder = entries->outcome->set_folder;
    cJSON *manifest = batch_claim(batch, folder, error) ? manifest_read(folder, error) : nullptr;
    bool ok = manifest != nullptr;
    bool changed = false;
    for (size_t i = 0; ok && i < count; i++) {
        const GoldenOutcome *outcome = entries[i].outcome;
        if (outcome->status == GOLDEN_ORPHANED) {
            batch_remove(batch, outcome->path);
            manifest_forget(manifest, outcome);
            changed = true;
        } else if (needs_writing(outcome) || !manifest_look_up(manifest, outcome, device).known) {
            ok = !needs_writing(outcome) || batch_write(batch, outcome->path, entries[i].png, error);
            manifest_record(manifest, outcome, device);
            changed = true;
        }
    }
    if (ok && changed)
        ok = batch_write(batch, manifest_path(&batch->arena, folder), manifest_text(&batch->arena, manifest), error);
    cJSON_Delete(manifest);
    return ok;
}

bool golden_update(const GoldenResults *results, const DeviceInfo *device, Error *error)
{
    Batch batch = {};
    Entry *entries = ARENA_NEW(&batch.arena, Entry, results->count);
    size_t count = 0;
    for (size_t i = 0; i < results->count; i++)
        if (results->outcomes[i].set_folder)
            entries[count++].outcome = &results->outcomes[i];
    qsort(entries, count, sizeof *entries, by_set);
    parallel_for(count, pack, entries);

    bool ok = true;
    for (size_t first = 0, end = 0; ok && first < count; first = end) {
        while (end < count && by_set(&entries[first], &entries[end]) == 0)
            end++;
        ok = stage_set(&batch, entries + first, end - first, device, error);
    }
    ok = ok && batch_commit(&batch, error);
    for (size_t i = 0; i < count; i++)
        arena_free(&entries[i].arena);
    batch_end(&batch);
    return ok;
}
