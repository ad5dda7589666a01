/* Hand motion that a scene lays over any trace. It moves controllers, and the rig does the rest as it would for a
 * user. The right hand holds the back of the spyglass and the left hand the front. */
#pragma once

#include "bench/rig/headset.h"
#include "bench/rig/rig.h"

typedef enum {
    ACTION_WAIT,
    ACTION_TAKE,
    ACTION_OPEN,
    ACTION_RAISE_LEFT,
    ACTION_RAISE_RIGHT,
    ACTION_SCAN,
    ACTION_CHANGE_EYES,
    ACTION_HOLD_OUT,
    ACTION_LOWER,
    ACTION_SHUT,
    ACTION_STOW,
    ACTION_COUNT
} Action;

/* Ends with nullptr. */
extern const char *const ACTION_NAMES[ACTION_COUNT + 1];

typedef struct {
    Action action;
    float seconds; /* zero: the action's usual time */
} ScriptStep;

/* It repeats. Unless it begins by waiting or taking, the spyglass is already where its first step wants it. */
typedef struct {
    const ScriptStep *steps;
    size_t step_count; /* zero leaves the trace's hands alone */
    float scan_deg;    /* to each side */
    Pose lowered;      /* body_from_eyepiece */
    Pose held_out;     /* head_from_eyepiece */
} Script;

/* No steps. */
extern const Script SCRIPT_DEFAULT;

/* Of one pass. */
double script_length_s(const Script *script);

/* The first step that needs the spyglass while it is in its holster, or -1. */
int script_find_fault(const Script *script);

typedef enum { PLACE_HOLSTER, PLACE_LOWERED, PLACE_LEFT_EYE, PLACE_RIGHT_EYE, PLACE_HELD_OUT } Place;

typedef struct {
    Place place;
    bool open;
} Stance;

typedef struct {
    const Script *script;
    const RigInfo *rig;
    const Headset *headset;
    ScriptStep lead_in[4]; /* played before time zero */
    int lead_in_count;
    int64_t index; /* negative in the lead-in */
    double began_s;
    Stance from;
} ScriptPlayer;

/* Its `began_s` is when the rig must start: zero, or earlier for a lead-in. */
ScriptPlayer script_start(const Script *script, const RigInfo *rig, const Headset *headset);

/* Replaces the input's hands. Times must come in order. */
void script_play(ScriptPlayer *player, Input *input);
