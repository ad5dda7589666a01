#include "bench/trace/number.h"
#include "bench/trace/trace.h"
#include "tests/rig/checks.h"

#include <stdio.h>
#include <string.h>

static Input row_at(double time_s, Pose pose)
{
    return (Input){pose, {{pose, 0, 0, true}, {pose, 1, 1, true}}, time_s, true};
}

Test(resample, turns_take_the_short_arc_at_a_steady_rate_whatever_the_signs)
{
    Random random = {1};
    for (int trial = 0; trial < 500; trial++) {
        Pose from = random_pose(&random, 10), to = random_pose(&random, 10);
        vec3s axis = glms_vec3_normalize(random_vector(&random, 1));
        float angle = random_between(&random, 0, 3.1f) * (trial % 3 ? 1 : 1e-3f), share = random_between(&random, 0, 1);
        to.orientation = glms_quat_mul(glms_quatv(angle, axis), from.orientation);
        glm_vec4_scale(to.orientation.raw, trial % 2 ? -1 : 1, to.orientation.raw);

        Input rows[] = {row_at(0, from), row_at(2, to)};
        Input input = trace_at(&(Trace){.rows = rows, .row_count = 2}, 2 * share);
        versors expected = glms_quat_mul(glms_quatv(angle * share, axis), from.orientation);
        cr_assert_lt(degrees_apart(input.head.orientation, expected), 1e-3f);
        cr_assert(same_pose(input.hands[HAND_LEFT].grip, input.head));
        assert_near(input.head.position,
                    glms_vec3_add(glms_vec3_scale(from.position, 1 - share), glms_vec3_scale(to.position, share)),
                    1e-5f);
    }
}

Test(resample, at_a_rows_own_time_it_is_that_row)
{
    Random random = {2};
    Input rows[200];
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        rows[i] = row_at(i ? rows[i - 1].time_s + random_between(&random, 1e-4f, 0.5f) : 0, random_pose(&random, 5));
    for (size_t count = 1; count <= COUNT_OF(rows); count += 33) {
        Trace trace = {.rows = rows, .row_count = count, .has_gaps = true};
        for (size_t i = 0; i < count; i++)
            cr_assert(same_pose(trace_at(&trace, rows[i].time_s).head, rows[i].head));
        cr_assert(same_pose(trace_at(&trace, -1).head, rows[0].head));
        cr_assert(same_pose(trace_at(&trace, 1e9).head, rows[count - 1].head));
    }
}

Test(resample, a_lost_hand_holds_its_pose_and_buttons_while_the_head_moves_on)
{
    Input rows[3];
    for (int i = 0; i < 3; i++) {
        rows[i] = row_at(i * 0.1, (Pose){POSE_IDENTITY.orientation, vec3_of(i + 1, 0, 0)});
        if (i == 1)
            rows[i].hands[HAND_RIGHT] = (HandInput){};
        input_settle(&rows[i], i ? &rows[i - 1] : nullptr);
    }
    for (int ms = 0; ms < 200; ms += 10) {
        Input input = trace_at(&(Trace){.rows = rows, .row_count = 3}, ms / 1e3);
        cr_assert(input.hands[HAND_RIGHT].grip.position.x == 1 && input.hands[HAND_RIGHT].squeeze == 1);
        cr_assert_float_eq(input.head.position.x, 1 + ms / 100.0, 1e-5);
    }
}

Test(number, parsing_agrees_with_strtod)
{
    Random random = {3};
    for (int trial = 0; trial < 20000; trial++) {
        char text[80];
        double value = (random_unit(&random) - 0.5) * pow(10, random_between(&random, -30, 25));
        int places = (int)random_below(&random, 25);
        snprintf(text, sizeof text, trial % 2 ? "%.*f" : "%+.*E", places, value);
        Decimal decimal;
        cr_assert(decimal_parse(text, strlen(text), &decimal), "%s", text);
        double expected = strtod(text, nullptr);
        cr_assert_leq(fabs(decimal_value(decimal) - expected), fabs(expected) * 3e-16, "%s", text);
    }
    const char *const bad[] = {"",    "-",   ".",    "-.",    "e5",  "1e",  "1e+",
                               "nan", "inf", "0x10", "1.2.3", "1 2", "--1", "1f"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        cr_assert(!decimal_parse(bad[i], strlen(bad[i]), &(Decimal){}), "%s", bad[i]);
}

Test(number, a_written_float_reads_back_the_same_here_and_with_strtod)
{
    Random random = {4};
    for (int trial = 0; trial < 50000; trial++) {
        char text[NUMBER_TEXT_LIMIT + 1];
        float value = (trial % 2 ? -1 : 1) * (float)pow(10, random_unit(&random) * 18 - 13);
        *number_write_float(text, value) = '\0';
        Decimal decimal;
        cr_assert(decimal_parse(text, strlen(text), &decimal));
        cr_assert((float)decimal_value(decimal) == value && (float)strtod(text, nullptr) == value, "%s", text);
    }
}
