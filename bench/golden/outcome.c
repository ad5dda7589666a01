/* Outcomes as data for other programs. */
#include "bench/golden/golden.h"

const char *golden_status_name(GoldenStatus status)
{
    static const char *const names[GOLDEN_STATUS_COUNT] = {
        [GOLDEN_IDENTICAL] = "identical", [GOLDEN_PASSED] = "passed",         [GOLDEN_ORPHANED] = "orphaned",
        [GOLDEN_MISSING] = "missing",     [GOLDEN_UNREADABLE] = "unreadable", [GOLDEN_RESIZED] = "resized",
        [GOLDEN_FAILED] = "failed"};
    return names[status];
}

static void add_difference(cJSON *object, const GoldenOutcome *outcome)
{
    cJSON *flip = cJSON_AddObjectToObject(object, "flip");
    cJSON_AddNumberToObject(flip, "mean", outcome->flip.mean);
    cJSON_AddNumberToObject(flip, "max", outcome->flip.max);

    cJSON *cluster = cJSON_AddObjectToObject(object, "largest_cluster");
    cJSON_AddNumberToObject(cluster, "pixels", outcome->largest.pixels);
    cJSON_AddNumberToObject(cluster, "left", outcome->largest.left);
    cJSON_AddNumberToObject(cluster, "top", outcome->largest.top);
    cJSON_AddNumberToObject(cluster, "width", outcome->largest.width);
    cJSON_AddNumberToObject(cluster, "height", outcome->largest.height);
}

cJSON *golden_results_json(const GoldenResults *results)
{
    cJSON *array = cJSON_CreateArray();
    for (size_t i = 0; i < results->count; i++) {
        const GoldenOutcome *outcome = &results->outcomes[i];
        cJSON *object = cJSON_CreateObject();
        cJSON_AddItemToArray(array, object);
        cJSON_AddStringToObject(object, "name", outcome->name);
        cJSON_AddStringToObject(object, "scene", outcome->scene);
        cJSON_AddItemToObject(object, "shot", outcome->shot ? cJSON_CreateString(outcome->shot) : cJSON_CreateNull());
        cJSON_AddStringToObject(object, "golden", outcome->path);
        cJSON_AddStringToObject(object, "status", golden_status_name(outcome->status));
        cJSON_AddBoolToObject(object, "passed", !golden_failed(outcome));
        cJSON_AddStringToObject(object, "message", outcome->message);
        if (!golden_failed(outcome) || outcome->status == GOLDEN_FAILED)
            add_difference(object, outcome);
    }
    return array;
}
