#include "bench/report/page.h"

#include "bench/base/text.h"
#include "bench/golden/report_files.h"
#include "bench/report/json.h"
#include "bench/report/results_json.h"

#include <string.h>

static const char *const frame = (const char *)(const unsigned char[]){
#embed "bench/report/page/report.html"
    , 0};
static const char *const style = (const char *)(const unsigned char[]){
#embed "bench/report/page/report.css"
    , 0};
static const char *const chart_library = (const char *)(const unsigned char[]){
#embed CHART_JS
    , 0};
/* Each script uses those before it. */
static const char *const scripts = (const char *)(const unsigned char[]){
#embed "bench/report/page/common.js"
    ,
#embed "bench/report/page/charts.js"
    ,
#embed "bench/report/page/viewer.js"
    ,
#embed "bench/report/page/tables.js"
    ,
#embed "bench/report/page/report.js"
    , 0};

static void add_png(Arena *arena, cJSON *images, const char *key, Bytes png)
{
    if (png.size)
        cJSON_AddItemToObject(images, key, cJSON_CreateStringReference(text_png_url(arena, png)));
}

static void add_gallery(Arena *arena, cJSON *images, const Gallery *gallery)
{
    for (size_t i = 0; i < gallery->picture_count; i++)
        add_png(arena, images, picture_path(arena, gallery, i), gallery->pictures[i].region_png);
    for (size_t i = 0; i < gallery->difference_count; i++)
        add_png(arena, images, difference_path(arena, gallery, &gallery->differences[i]),
                gallery->differences[i].heat_png);
}

static void add_goldens(Arena *arena, cJSON *images, const GoldenResults *results)
{
    for (const GoldenOutcome *outcome = results->outcomes; outcome < results->outcomes + results->count; outcome++)
        for (int view = 0; view < VIEW_COUNT; view++)
            add_png(arena, images, golden_view_path(arena, outcome, view), golden_view_png(outcome, view));
}

/* The stretches of the trace over which the telescope's use holds. */
static void add_stretches(cJSON *stretches, const Measurement *measurement)
{
    const Survey *survey = &measurement->recording.schedule.survey;
    double hz = measurement->scene->headset.hz;
    for (size_t start = 0, end = 0; start < survey->uses.count; start = end) {
        while (end < survey->uses.count && survey->uses.strata[end] == survey->uses.strata[start])
            end++;
        cJSON *stretch = json_append_object(stretches);
        json_add_text(stretch, "state", telescope_use_name(survey->uses.strata[start]));
        json_add_number(stretch, "from_s", survey->frames[start] / hz);
        json_add_number(stretch, "to_s",
                        (end < survey->uses.count ? survey->frames[end] : survey->frames[end - 1] + 1) / hz);
    }
}

static const char *page_data(Arena *arena, const Results *results)
{
    const Run *run = results->run;
    cJSON *data = cJSON_CreateObject();
    cJSON_AddItemToObject(data, "results", results_json(arena, results));
    json_add_text(data, "setup", finding_setup(arena, results));
    cJSON *titles = cJSON_AddObjectToObject(data, "state_titles");
    for (TelescopeUse use = 0; use < TELESCOPE_USE_COUNT; use++)
        json_add_text(titles, telescope_use_name(use), part_title((int)use));
    add_stretches(cJSON_AddArrayToObject(data, "stretches"), &run->measurements[0]);
    cJSON *images = cJSON_AddObjectToObject(data, "images");
    for (size_t i = 0; i < run->galleries.count; i++)
        add_gallery(arena, images, &run->galleries.items[i]);
    add_goldens(arena, images, &run->goldens);
    return text_script_json(arena, json_finish(arena, data, false));
}

void page_write(Arena *arena, FILE *stream, const Results *results)
{
    /* In the order of their places in report.html. */
    const char *const fillings[][2] = {
        {"{{title}}", text_markup(arena, results->run->measurements[0].scene->name)},
        {"{{style}}", style},
        {"{{data}}", page_data(arena, results)},
        {"{{chart_library}}", chart_library},
        {"{{scripts}}", scripts},
    };
    const char *rest = frame;
    for (size_t i = 0; i < COUNT_OF(fillings); i++) {
        const char *place = strstr(rest, fillings[i][0]);
        fwrite(rest, 1, (size_t)(place - rest), stream);
        fputs(fillings[i][1], stream);
        rest = place + strlen(fillings[i][0]);
    }
    fputs(rest, stream);
}
