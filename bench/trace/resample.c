#include "bench/trace/motion.h"
#include "bench/trace/trace.h"

/* Leaves a quaternion that is as near to unit length as floats allow, so that a second pass changes no bit. */
static void normalise(versors *orientation)
{
    if (fabsf(glms_quat_dot(*orientation, *orientation) - 1) > 2e-6f)
        *orientation = glms_quat_normalize(*orientation);
}

void input_settle(Input *input, const Input *previous)
{
    input->time_s = round(input->time_s * 1e9) / 1e9;
    if (input->head_tracked)
        normalise(&input->head.orientation);
    else
        input->head = previous ? previous->head : POSE_IDENTITY;

    for (int side = 0; side < HAND_COUNT; side++) {
        HandInput *hand = &input->hands[side];
        if (hand->tracked) {
            normalise(&hand->grip.orientation);
            hand->trigger = fminf(fmaxf(hand->trigger, 0), 1);
            hand->squeeze = fminf(fmaxf(hand->squeeze, 0), 1);
        } else {
            *hand = previous ? previous->hands[side] : (HandInput){};
            hand->tracked = false;
        }
    }
}

static bool is_sound(Pose pose)
{
    return glms_vec3_norm(pose.position) <= TRACE_LIMIT_M && fabsf(glms_quat_norm(pose.orientation) - 1) < 0.5f;
}

Input input_stream_add(InputStream *stream, const Input *input)
{
    if (!stream->started)
        stream->first_time_s = input->time_s;
    Input row = *input;
    row.time_s = fmax(input->time_s - stream->first_time_s, stream->last.time_s);
    row.head_tracked &= is_sound(row.head);
    for (int side = 0; side < HAND_COUNT; side++)
        row.hands[side].tracked &= is_sound(row.hands[side].grip);
    input_settle(&row, stream->started ? &stream->last : nullptr);
    stream->started = true;
    stream->last = row;
    return row;
}

bool hand_has_pose(const HandInput *hand)
{
    return glms_quat_dot(hand->grip.orientation, hand->grip.orientation) > 0;
}

Input input_between(const Input *before, const Input *after, double time_s, bool has_gaps)
{
    Input input = time_s >= after->time_s ? *after : *before;
    input.time_s = time_s;
    double span_s = after->time_s - before->time_s;
    if (time_s >= after->time_s || time_s <= before->time_s || (has_gaps && span_s > TRACE_GAP_S))
        return input;

    float share = (float)((time_s - before->time_s) / span_s);
    if (before->head_tracked && after->head_tracked)
        input.head = pose_between(before->head, after->head, share);
    for (int side = 0; side < HAND_COUNT; side++) {
        const HandInput *from = &before->hands[side], *to = &after->hands[side];
        if (from->tracked && to->tracked)
            input.hands[side] = (HandInput){.grip = pose_between(from->grip, to->grip, share),
                                            .trigger = glm_lerp(from->trigger, to->trigger, share),
                                            .squeeze = glm_lerp(from->squeeze, to->squeeze, share),
                                            .tracked = true};
    }
    return input;
}

double trace_length_s(const Trace *trace)
{
    return trace->row_count ? trace->rows[trace->row_count - 1].time_s : 0;
}

Input trace_at(const Trace *trace, double time_s)
{
    if (!trace->row_count)
        return (Input){.time_s = time_s, .head = POSE_IDENTITY, .head_tracked = true};

    /* Of rows that share a time, the first counts, as it does for a live rig. */
    size_t low = 0, high = trace->row_count - 1;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (trace->rows[middle].time_s < time_s)
            low = middle + 1;
        else
            high = middle;
    }
    return input_between(&trace->rows[low ? low - 1 : 0], &trace->rows[low], time_s, trace->has_gaps);
}
