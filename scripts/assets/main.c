/* Generates the shipped scenes' models, textures and traces. */
#include "scripts/assets/assets.h"

static const struct {
    const char *name;
    Drawing *draw;
} models[] = {
    {"hull", draw_hull},
    {"deck-fittings", draw_deck_fittings},
    {"boat", draw_boat},
    {"mast", draw_mast},
    {"stays", draw_stays},
    {"barrel", draw_barrel},
    {"crate", draw_crate},
    {"cannon", draw_cannon},
    {"lantern", draw_lantern},
    {"rope-coil", draw_rope_coil},
    {"netted-sacks", draw_netted_sacks},
    {"gull", draw_gull},
    {"tree", draw_tree},
    {"pine", draw_pine},
    {"palm", draw_palm},
    {"fern", draw_fern},
    {"town-island", draw_town_island},
    {"lighthouse-island", draw_lighthouse_island},
    {"wooded-island", draw_wooded_island},
    {"rock", draw_rock},
    {"mountain", draw_mountain},
    {"sailor-hand", draw_sailor_hand},
    {"glove", draw_glove},
    {"trigger-glove", draw_trigger_glove},
    {"rifle", draw_rifle},
    {"body", draw_body},
    {"container", draw_container},
    {"drum", draw_drum},
    {"sandbags", draw_sandbags},
};

static bool write_models(const char *folder, Error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(models); i++) {
        Model model = {};
        Pen pen = new_piece(&model);
        place_copy(pen, pen);
        models[i].draw(pen);
        ok = model_write(&model, arena_format(&model.arena, "%s/%s.glb", folder, models[i].name), error);
        arena_free(&model.arena);
    }
    return ok;
}

int main(int count, char **arguments)
{
    if (count != 2) {
        fputs("Usage: generate-assets FOLDER\n", stderr);
        return 2;
    }
    Arena arena = {};
    Error error = {};
    bool ok = write_textures(&arena, arena_format(&arena, "%s/textures", arguments[1]), &error) &&
              write_models(arena_format(&arena, "%s/models", arguments[1]), &error) &&
              write_traces(&arena, arena_format(&arena, "%s/traces", arguments[1]), &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    arena_free(&arena);
    return !ok;
}
