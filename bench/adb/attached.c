#include "bench/adb/attached.h"

#include <stdlib.h>
#include <string.h>

AttachedList attached_parse(Arena *arena, const char *text)
{
    AttachedList list = {};
    char *rest = arena_format(arena, "%s", text);
    while (rest) {
        char *state = strsep(&rest, "\r\n");
        const char *serial = strsep(&state, "\t");
        if (state && *serial)
            ARENA_APPEND(arena, list.headsets, list.count, (Attached){serial, state});
    }
    return list;
}

bool attached_list(Arena *arena, double patience_s, AttachedList *list, Error *error)
{
    const char *text = adb_run(&(Adb){.patience_s = patience_s}, arena, "listing headsets",
                               (const char *[]){"devices", nullptr}, error);
    if (!text)
        return error_prefix(error, "adb: ");
    *list = attached_parse(arena, text);
    return list->count ||
           error_set(error, ERROR_DEVICE,
                     "no headset is attached; plug one in, with developer mode on, or use `adb connect`");
}

bool attached_is_ready(const Attached *headset, Error *error)
{
    const char *state = headset->state;
    if (strcmp(state, "device") == 0)
        return true;
    if (strcmp(state, "unauthorized") == 0 || strcmp(state, "authorizing") == 0)
        return error_set(error, ERROR_DEVICE, "unauthorised; put the headset on and allow USB debugging");
    if (strcmp(state, "offline") == 0)
        return error_set(error, ERROR_DEVICE, "offline; wake the headset and plug it in again, or `adb reconnect`");
    if (strncmp(state, "no permissions", strlen("no permissions")) == 0)
        return error_set(error, ERROR_DEVICE,
                         "this user may not open the headset's USB device; add a udev rule for vendor 2833");
    return error_set(error, ERROR_DEVICE, "not ready: adb says \"%s\"; wait for the headset to start", state);
}

/* Empty if it cannot be asked. Whatever is wrong with such a headset is reported when it is used. */
static const char *hardware_serial(Arena *arena, double patience_s, const Attached *headset)
{
    Conditions conditions;
    Error ignored;
    bool known = attached_is_ready(headset, &ignored) &&
                 conditions_read(&(Adb){headset->serial, patience_s}, arena, &conditions, &ignored);
    return known ? conditions.hardware_serial : "";
}

/* Keeps the cable's entry, whose serial is the hardware's own. */
static void drop_second_links(Arena *arena, double patience_s, AttachedList *list)
{
    const char **hardware = ARENA_NEW(arena, const char *, list->count);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        hardware[kept] = hardware_serial(arena, patience_s, &list->headsets[i]);
        size_t first = 0;
        while (first < kept && (!*hardware[kept] || strcmp(hardware[first], hardware[kept]) != 0))
            first++;
        if (first == kept)
            list->headsets[kept++] = list->headsets[i];
        else if (strcmp(list->headsets[i].serial, hardware[first]) == 0)
            list->headsets[first] = list->headsets[i];
    }
    list->count = kept;
}

static const char *serials_of(Arena *arena, const AttachedList *list)
{
    const char *text = "";
    for (size_t i = 0; i < list->count; i++)
        text = arena_format(arena, "%s%s%s", text, i ? ", " : "", list->headsets[i].serial);
    return text;
}

static bool keep_named(Arena *arena, const char *serial, AttachedList *list, Error *error)
{
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->headsets[i].serial, serial) == 0) {
            *list = (AttachedList){&list->headsets[i], 1};
            return true;
        }
    }
    return error_set(error, ERROR_DEVICE, "no headset has the serial \"%s\"; choose from %s", serial,
                     serials_of(arena, list));
}

bool attached_choose(Arena *arena, double patience_s, const char *choice, AttachedList *chosen, Error *error)
{
    if (!attached_list(arena, patience_s, chosen, error))
        return false;

    bool all = strcmp(choice, "all") == 0;
    const char *serial = *choice ? choice : getenv("ANDROID_SERIAL");
    if (!all && serial && *serial)
        return keep_named(arena, serial, chosen, error);
    if (chosen->count > 1)
        drop_second_links(arena, patience_s, chosen);
    return all || chosen->count == 1 ||
           error_set(error, ERROR_DEVICE, "several headsets are attached (%s); choose with --adb SERIAL or --adb all",
                     serials_of(arena, chosen));
}
