#include "bench/adb/conditions.h"

#include "bench/wire/record.h"
#include "passes/pose.h"

#include <stdlib.h>
#include <string.h>

static const char command[] =
    "for name in ro.product.model ro.product.device ro.serialno ro.build.fingerprint ro.build.version.release "
    "debug.oculus.gpuLevel debug.oculus.cpuLevel; do echo \"$name: $(getprop $name)\"; done; "
    "dumpsys battery; dumpsys thermalservice; true";

/* The model's name changes with an app's compatibility mode, and the board's does not. */
static const struct {
    const char *board, *headset;
} boards[] = {{"hollywood", "quest2"}, {"seacliff", "quest-pro"}, {"eureka", "quest3"}};

static const char *text_of(Arena *arena, const char *text, const char *name)
{
    size_t length = strlen(name);
    for (const char *line = text; *line; line += strcspn(line, "\n")) {
        line += strspn(line, " \n");
        if (strncmp(line, name, length) != 0 || strncmp(line + length, ": ", 2) != 0)
            continue;
        line += length + 2;
        char *value = arena_format(arena, "%.*s", (int)strcspn(line, "\r\n"), line);
        wire_make_printable(value, strlen(value) + 1);
        return value;
    }
    return "";
}

static int number_of(Arena *arena, const char *text, const char *name)
{
    const char *value = text_of(arena, text, name);
    char *end;
    long number = strtol(value, &end, 10);
    return end != value && !*end && number > CONDITION_UNKNOWN && number < 10000 ? (int)number : CONDITION_UNKNOWN;
}

Conditions conditions_parse(Arena *arena, const char *text)
{
    return (Conditions){
        .model = text_of(arena, text, "ro.product.model"),
        .board = text_of(arena, text, "ro.product.device"),
        .hardware_serial = text_of(arena, text, "ro.serialno"),
        .os_build = text_of(arena, text, "ro.build.fingerprint"),
        .android_version = text_of(arena, text, "ro.build.version.release"),
        .gpu_level = text_of(arena, text, "debug.oculus.gpuLevel"),
        .cpu_level = text_of(arena, text, "debug.oculus.cpuLevel"),
        .battery_percent = number_of(arena, text, "level"),
        .battery_decidegrees = number_of(arena, text, "temperature"),
        .thermal_status = number_of(arena, text, "Thermal Status"),
    };
}

bool conditions_read(const Adb *adb, Arena *arena, Conditions *conditions, Error *error)
{
    const char *text = adb_shell(adb, arena, "reading the headset's state", command, error);
    if (text)
        *conditions = conditions_parse(arena, text);
    return text;
}

const char *conditions_headset(const Conditions *conditions)
{
    for (size_t i = 0; i < COUNT_OF(boards); i++)
        if (strcmp(conditions->board, boards[i].board) == 0)
            return boards[i].headset;
    return nullptr;
}
