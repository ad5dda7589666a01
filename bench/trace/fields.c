#include "bench/trace/fields.h"

#include <string.h>

const char *const PART_NAMES[PART_COUNT] = {"head", "left", "right"};

/* clang-format off */
const char *const FIELD_NAMES[FIELD_COUNT] = {
    "head_px", "head_py", "head_pz", "head_qx", "head_qy", "head_qz", "head_qw", nullptr, nullptr,
    "left_px", "left_py", "left_pz", "left_qx", "left_qy", "left_qz", "left_qw", "left_trigger", "left_squeeze",
    "right_px", "right_py", "right_pz", "right_qx", "right_qy", "right_qz", "right_qw", "right_trigger", "right_squeeze",
    "t", "eye",
};
/* clang-format on */

HandInput input_part(const Input *input, Part part)
{
    return part == PART_HEAD ? (HandInput){.grip = input->head, .tracked = input->head_tracked}
                             : input->hands[part - PART_LEFT];
}

void part_values(const HandInput *part, float values[VALUE_COUNT])
{
    memcpy(values + VALUE_POSITION, part->grip.position.raw, sizeof part->grip.position.raw);
    memcpy(values + VALUE_ORIENTATION, part->grip.orientation.raw, sizeof part->grip.orientation.raw);
    values[VALUE_TRIGGER] = part->trigger;
    values[VALUE_SQUEEZE] = part->squeeze;
}
