#include "tests/rig/steadiness.h"

#include "bench/trace/import.h"
#include "bench/trace/motion.h"
#include "tests/rig/user.h"

static const double FRAME_S = 1.0 / STEADINESS_HZ;

/* Half a second, so that tremor is what moves faster than about 1 Hz. */
enum { HALF_WINDOW = STEADINESS_HZ / 4 };
static const float STILL_M_S = 0.05f, STILL_DEG_S = 10;

static HandInput part_at(const Trace *trace, Part part, long frame)
{
    Input input = trace_at(trace, (double)frame * FRAME_S);
    return input_part(&input, part);
}

static Wobble wobble_at(const Trace *trace, Part part, long frame)
{
    const float weight = 1.0f / (2 * HALF_WINDOW + 1);
    Pose now = part_at(trace, part, frame).grip;
    Wobble wobble = {0};
    for (long other = frame - HALF_WINDOW; other <= frame + HALF_WINDOW; other++) {
        Pose then = part_at(trace, part, other).grip;
        wobble.shift = glms_vec3_muladds(glms_vec3_sub(now.position, then.position), weight, wobble.shift);
        wobble.turn = glms_vec3_muladds(turn_between(then.orientation, now.orientation), weight, wobble.turn);
    }
    return wobble;
}

/* A controller that lies on a table, with no motion at all, is no hand. */
static bool is_held_still(const Trace *trace, Part hand, long frame)
{
    for (long other = frame - HALF_WINDOW; other <= frame + HALF_WINDOW; other++)
        if (!part_at(trace, hand, other).tracked)
            return false;
    Pose first = part_at(trace, hand, frame - HALF_WINDOW).grip, last = part_at(trace, hand, frame + HALF_WINDOW).grip;
    double window_s = 2 * HALF_WINDOW * FRAME_S;
    double deg_s = glm_deg(glms_vec3_norm(turn_between(first.orientation, last.orientation))) / window_s;
    return glms_vec3_distance(first.position, last.position) / window_s < STILL_M_S && deg_s < STILL_DEG_S &&
           deg_s > 1e-3;
}

static size_t cut_tremors(const Trace *trace, Tremor *tremors)
{
    size_t count = 0;
    long last_frame = (long)(trace_length_s(trace) * STEADINESS_HZ) - HALF_WINDOW;
    for (Part hand = PART_LEFT; hand <= PART_RIGHT; hand++) {
        size_t length = 0;
        for (long frame = HALF_WINDOW; frame <= last_frame && count < TREMOR_LIMIT; frame++) {
            Tremor *tremor = &tremors[count];
            if (frame < last_frame && length < TREMOR_FRAME_LIMIT && is_held_still(trace, hand, frame)) {
                tremor->hand[length] = wobble_at(trace, hand, frame);
                tremor->head[length++] = wobble_at(trace, PART_HEAD, frame);
                continue;
            }
            tremor->frame_count = length;
            count += length >= STEADINESS_HZ;
            length = 0;
        }
    }
    return count;
}

size_t tremors_in(const char *path, Tremor *tremors)
{
    Arena arena = {0};
    Trace trace;
    ImportReport report;
    Error error;
    bool ok = trace_import(&arena, path, &(ImportOptions){.axes = KNOWN_AXES}, &trace, &report, &error);
    size_t count = ok ? cut_tremors(&trace, tremors) : 0;
    arena_free(&arena);
    return count;
}

static vec2s tangent(vec3s direction)
{
    return (vec2s){{direction.x / -direction.z, direction.y / -direction.z}};
}

typedef struct {
    vec2s rim, picture;
} Seen;

/* The optics show the direction u at t = c + m (u - tracking a). This is t for the direction straight ahead. */
static Seen seen_in(const FrameState *state)
{
    vec2s centre = tangent(glms_vec3_sub(state->telescope.eyepiece.position, state->eyes[EYE_RIGHT].pose.position));
    return (Seen){centre, glms_vec2_muladds(tangent(state->telescope.aim), -4 * 0.75f, centre)};
}

static Pose wobbled(Pose pose, Wobble wobble)
{
    return (Pose){orientation_turned(pose.orientation, wobble.turn), glms_vec3_add(pose.position, wobble.shift)};
}

/* The other hand plays the same tremor backwards, so that the two do not move as one. */
static void tremble(User *user, const Tremor *tremor, size_t frame)
{
    user_place(user, at_right_eye(0), 0.35f);
    HandInput *hands = user->input.hands;
    hands[HAND_RIGHT].grip = wobbled(hands[HAND_RIGHT].grip, tremor->hand[frame]);
    hands[HAND_LEFT].grip = wobbled(hands[HAND_LEFT].grip, tremor->hand[tremor->frame_count - 1 - frame]);
    user->input.head = wobbled(POSE_IDENTITY, tremor->head[frame]);
}

Jitter measure_jitter(const RigInfo *info, const Tremor *tremors, size_t count, int hand_count, double *picture_deg)
{
    Jitter squares = {0};
    double frame_count = 0;
    for (const Tremor *tremor = tremors; tremor < tremors + count; tremor++) {
        User user = user_looking(info, hand_count);
        tremble(&user, tremor, 0);
        user_wait(&user, 3);
        for (size_t frame = 0; frame < tremor->frame_count; frame++, frame_count++) {
            Seen before = seen_in(&user.state);
            tremble(&user, tremor, frame);
            user_frame(&user, FRAME_S);
            Seen now = seen_in(&user.state);
            squares.picture_deg += glms_vec2_distance2(before.picture, now.picture);
            squares.rim_deg += glms_vec2_distance2(before.rim, now.rim);
            if (picture_deg && tremor == tremors)
                picture_deg[frame] = glm_deg(now.picture.x);
        }
    }
    return (Jitter){sqrt(squares.picture_deg / frame_count) * 180 / M_PI,
                    sqrt(squares.rim_deg / frame_count) * 180 / M_PI};
}

double measure_lag_s(const RigInfo *info, float turn_deg, int hand_count, bool with_head, TurnSample *samples)
{
    User user = user_looking(info, hand_count);
    user_wait(&user, 3);
    double worst_s = 0;
    for (int frame = 0; frame < TURN_FRAMES; frame++) {
        double time_s = frame * FRAME_S;
        double hands_deg = turn_deg * (1 - cos(M_PI * fmin(time_s, 1))) / 2;
        user.input.head.orientation = orientation_of(with_head ? (float)hands_deg : 0, 0, 0);
        user_place(&user, pose_multiply(user.input.head, at_right_eye(with_head ? 0 : (float)hands_deg)), 0.35f);
        user_frame(&user, FRAME_S);
        double aim_deg = glm_deg(atan2f(-user.state.telescope.aim.x, -user.state.telescope.aim.z));
        double share = aim_deg / turn_deg;
        if (hands_deg >= 0.1 * turn_deg && share <= 0.9)
            worst_s = fmax(worst_s, time_s - acos(1 - 2 * fmax(share, 0)) / M_PI);
        if (samples)
            samples[frame] = (TurnSample){hands_deg, aim_deg};
    }
    return worst_s;
}
