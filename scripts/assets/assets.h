/* All that `make assets` generates. Unless it says otherwise, a model stands on y = 0 and points along -Z. */
#pragma once

#include "scripts/assets/shapes.h"

bool write_textures(Arena *arena, const char *folder, Error *error);
bool write_traces(Arena *arena, const char *folder, Error *error);

typedef void Drawing(Pen pen);

/* ship.c: y = 0 is the waterline. rigging.c: the same, but a mast stands on the deck. */
Drawing draw_hull, draw_deck_fittings, draw_boat, draw_mast, draw_stays;

/* props.c */
Drawing draw_barrel, draw_crate, draw_cannon, draw_lantern, draw_rope_coil, draw_netted_sacks, draw_gull;

/* plants.c */
Drawing draw_tree, draw_pine, draw_palm, draw_fern;

/* buildings.c. A house's look follows from its number. */
Drawing draw_lighthouse, draw_church, draw_fort, draw_windmill;
void draw_house(Pen pen, int number);

/* islands.c: y = 0 is the sea. */
Drawing draw_town_island, draw_lighthouse_island, draw_wooded_island, draw_rock, draw_mountain;

/* hands.c: right hands, in OpenXR's grip space. */
Drawing draw_sailor_hand, draw_glove, draw_trigger_glove;

/* soldier.c: the rifle's origin is in its pistol grip, and the body's is between the eyes. */
Drawing draw_rifle, draw_body;

/* yard.c */
Drawing draw_container, draw_drum, draw_sandbags;
