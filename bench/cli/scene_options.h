/* The options of every command that takes a scene. */
#pragma once

#include "bench/cli/command.h"
#include "bench/scene/scene.h"

/* --trace, --headset, --scale, --set */
extern const Option scene_options[];
bool scene_overrides_from(const Arguments *arguments, SceneOverrides *overrides, Error *error);

/* Loads the first operand, with those options, into the command's arena. */
bool scene_from(const Arguments *arguments, Scene *scene, Error *error);

/* Fails if there is no such technique, or if it is not `off` and the scene lacks the feature. */
bool technique_named(const Scene *scene, Feature feature, const char *name, uint8_t *technique, Error *error);

/* --telescope A, --viewmodel A, for commands that draw with one technique of each feature */
extern const Option technique_options[];
bool techniques_from(const Arguments *arguments, const Scene *scene, Techniques *techniques, Error *error);
