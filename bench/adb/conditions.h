/* What a headset is, and the state that it is in. */
#pragma once

#include "bench/adb/adb.h"

enum { CONDITION_UNKNOWN = -1000 };

/* Texts are printable ASCII, and empty if unknown. */
typedef struct {
    const char *model, *board, *hardware_serial, *os_build, *android_version;
    const char *gpu_level, *cpu_level; /* the clock levels that are asked for */
    int battery_percent;
    int battery_decidegrees; /* Celsius */
    int thermal_status;      /* Android's scale: 0 is no throttling, and 6 is shutting down */
} Conditions;

bool conditions_read(const Adb *adb, Arena *arena, Conditions *conditions, Error *error);

/* From lines of "name: value", as dumpsys prints them. */
Conditions conditions_parse(Arena *arena, const char *text);

/* The name of the headset preset with this model's eye size and field of view; nullptr if there is none. */
const char *conditions_headset(const Conditions *conditions);
