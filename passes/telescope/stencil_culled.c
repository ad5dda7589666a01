/* The stencil pass with a list of its own, for only the eyes that see the lens.
 * It shows how much of any gain is owed to culling alone. */
#include "passes/telescope/lens.h"

static void record(Frame *frame, const Lens *lens)
{
    View view = lens_view(lens, lens_rect(lens));
    view.visible = cull_lens(frame, &view);
    view.skips_blind_eye = true;
    stencil_pass(frame, lens, &view);
}

const TelescopeTechnique telescope_stencil_culled = {
    .info = {.name = "stencil-culled", .summary = "the stencil pass, culled to the lens", .is_reference = true},
    .after_opaque = record,
};
