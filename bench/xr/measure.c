#include "bench/xr/measure.h"

#include "bench/base/clock.h"
#include "bench/xr/eye_images.h"

#include <string.h>

static const double HIDDEN_PATIENCE_S = 20;

typedef struct {
    Session *session;
    EyeImages images;
} Viewer;

SessionFacts session_facts(const Session *session)
{
    const Runtime *runtime = &session->runtime;
    SessionFacts facts = {.recommended_width = runtime->eye.recommendedImageRectWidth,
                          .recommended_height = runtime->eye.recommendedImageRectHeight,
                          .hz = (float)(1 / session->period_s),
                          .levels_asked = session->levels_asked};
    memcpy(facts.runtime, runtime->name, sizeof facts.runtime);
    memcpy(facts.headset, runtime->headset_name, sizeof facts.headset);
    return facts;
}

static bool acquire(void *context, uint32_t *image, Error *error)
{
    Viewer *viewer = context;
    Session *session = viewer->session;
    double deadline_s = wall_seconds() + HIDDEN_PATIENCE_S;
    while (session_begin_frame(session, error)) {
        if (session->in_frame)
            return eye_images_acquire(&viewer->images, image, error);
        if (session->ended)
            return error_set(error, ERROR_DEVICE, "the session was ended before the measuring was");
        if (wall_seconds() > deadline_s)
            return error_set(error, ERROR_DEVICE,
                             "the headset has not shown the session for %g s; wake it and close any dialog in it",
                             HIDDEN_PATIENCE_S);
    }
    return false;
}

static bool present(void *context, Error *error)
{
    Viewer *viewer = context;
    return eye_images_release(&viewer->images, error) &&
           session_end_frame(viewer->session, viewer->images.views, error);
}

bool xr_measure(Session *session, const Job *job, const SampleSink *sink, Error *error)
{
    const Device *device = &session->runtime.device;
    if (!job_has(job, STEP_TIME))
        return runner_run(device, job, sink, error);

    Viewer viewer = {.session = session};
    const EyeImages *images = &viewer.images;
    bool ok = eye_images_create(&viewer.images, session, job->display, error) &&
              runner_run_on(device, &(Screen){images->format, images->images, images->count, acquire, present, &viewer},
                            job, sink, error);
    eye_images_destroy(&viewer.images);
    return ok;
}
