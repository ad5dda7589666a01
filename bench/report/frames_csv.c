#include "bench/report/frames_csv.h"

#include "bench/base/text.h"

#include <inttypes.h>

static void write_measurement(FILE *stream, const CaseList *cases, const Measurement *measurement, bool software,
                              const char *setting)
{
    const Recording *recording = &measurement->recording;
    for (size_t i = 0; i < recording->gpu.round_count * cases->count; i++) {
        size_t round_index = i / cases->count;
        const Round *round = &recording->gpu.rounds[round_index];
        const Sample *sample = &recording->timed[i];
        size_t case_index = recording->schedule.step_cases[sample->step];
        const Case *item = &cases->items[case_index];
        bool outlier = is_outlier(sample->gpu_ms, steady_times(&measurement->analysis.gpu, case_index)[round->pose]);
        fprintf(stream, "%s,%s,%zu,%u,%u,%.4f,%s,%.5f,%.5f,%d,%.5f,%u,%" PRIu64 ",%" PRIu64 ",%d,%s\n",
                feature_name(item->feature), item->name, round_index, round->pose, round->frame,
                (double)round->frame / measurement->scene->headset.hz, telescope_use_name(round->stratum),
                sample->gpu_ms, sample->cpu_ms, outlier, sample->finished_s, sample->stats.draws,
                sample->stats.triangles, sample->stats.attachment_bytes, software, setting);
    }
}

void frames_csv_write(Arena *arena, FILE *stream, const Run *run, bool software)
{
    fputs("feature,technique,round,pose,frame,time_s,state,gpu_ms,cpu_ms,outlier,finished_s,draws,triangles,"
          "attachment_bytes,software_driver,setting\n",
          stream);
    for (size_t i = 0; i < run->measurement_count; i++)
        write_measurement(stream, &run->request->cases, &run->measurements[i], software,
                          text_csv(arena, run->measurements[i].setting));
}
