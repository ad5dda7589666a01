#include "bench/measure/survey.h"

/* More poses than a run can draw, and few enough to send to a headset. */
enum { SURVEY_LIMIT = 4096 };

/* Cosines: of the angle from the view's centre within which a thing is in plain sight, and of the tilt within
 * which a lens can be looked into. */
static const float IN_SIGHT = 0.75f;
static const float FACING = 0.6f;

static float cosine_to(Pose from, vec3s forward, vec3s point)
{
    return glms_vec3_dot(glms_vec3_normalize(glms_vec3_sub(point, from.position)), forward);
}

static bool in_sight(const Eye *eye, vec3s point)
{
    return cosine_to(eye->pose, pose_forward(eye->pose), point) > IN_SIGHT;
}

static bool shows_lens(const FrameState *state)
{
    Pose lens = state->telescope.eyepiece;
    for (const Eye *eye = state->eyes; eye < state->eyes + EYE_COUNT; eye++)
        if (in_sight(eye, lens.position) && cosine_to(eye->pose, pose_forward(lens), lens.position) > FACING)
            return state->telescope.open;
    return false;
}

/* What the viewmodel hangs from, as a bit for each anchor. */
static uint32_t viewmodel_anchors(const World *world)
{
    uint32_t anchors = 0;
    for (size_t i = 0; i < world->object_count; i++)
        anchors |= (uint32_t)world->objects[i].first_person << world->objects[i].anchor;
    return anchors;
}

static int hands_in_sight(const FrameState *state, uint32_t anchors)
{
    int count = 0;
    for (Anchor hand = ANCHOR_LEFT_HAND; hand <= ANCHOR_RIGHT_HAND; hand++)
        count += (anchors >> hand & 1) && in_sight(&state->eyes[0], state->anchors[hand].position);
    return count;
}

/* The middle one of the states that show the most, so a typical one and not the edge of a movement. */
static uint32_t showcase_of(Arena *arena, const Survey *survey, TelescopeUse use, uint32_t anchors)
{
    uint32_t *best = ARENA_NEW(arena, uint32_t, survey->uses.count);
    size_t best_count = 0;
    int best_score = 0;
    for (uint32_t i = 0; i < survey->uses.count; i++) {
        int score = 3 * shows_lens(&survey->states[i]) + hands_in_sight(&survey->states[i], anchors);
        if (survey->uses.strata[i] != use || score < best_score)
            continue;
        if (score > best_score)
            best_count = 0;
        best_score = score;
        best[best_count++] = i;
    }
    return best[best_count / 2];
}

static void choose_pictures(Arena *arena, Survey *survey, const World *world)
{
    uint32_t anchors = viewmodel_anchors(world);
    TelescopeUse most_hands_use = TELESCOPE_SHUT;
    int most_hands = -1;
    for (TelescopeUse use = 0; use < TELESCOPE_USE_COUNT; use++) {
        if (survey->uses.shares[use] == 0)
            continue;
        survey->showcases[use] = showcase_of(arena, survey, use, anchors);
        survey->pictured[FEATURE_TELESCOPE][use] = use != TELESCOPE_SHUT;
        int hands = hands_in_sight(&survey->states[survey->showcases[use]], anchors);
        if (hands > most_hands) {
            most_hands = hands;
            most_hands_use = use;
        }
    }
    survey->pictured[FEATURE_VIEWMODEL][most_hands_use] = true;
    survey->pictured[FEATURE_TELESCOPE][TELESCOPE_SHUT] = survey->uses.shares[TELESCOPE_SHUT] == 1;
}

Survey survey_scene(Arena *arena, const Scene *scene)
{
    Replay replay = scene_replay(scene);
    uint64_t frame_count = replay_frame_count(&replay);
    size_t count = frame_count < SURVEY_LIMIT ? frame_count : SURVEY_LIMIT;
    uint8_t *uses = ARENA_NEW(arena, uint8_t, count);
    Survey survey = {.states = ARENA_NEW(arena, FrameState, count),
                     .frames = ARENA_NEW(arena, uint32_t, count),
                     .uses = {.count = count, .strata = uses}};
    for (size_t i = 0; i < count; i++)
        survey.frames[i] = (uint32_t)((2 * i + 1) * frame_count / (2 * count));
    replay_frames(&replay, survey.frames, count, survey.states);

    for (size_t i = 0; i < count; i++) {
        uses[i] = (uint8_t)(scene->world.telescope.enabled ? telescope_use(&survey.states[i]) : TELESCOPE_SHUT);
        survey.uses.shares[uses[i]]++;
    }
    for (TelescopeUse use = 0; use < TELESCOPE_USE_COUNT; use++)
        survey.uses.shares[use] /= (double)count;
    choose_pictures(arena, &survey, &scene->world);
    return survey;
}
