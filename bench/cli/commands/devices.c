#include "bench/base/text.h"
#include "bench/cli/destination_kind.h"
#include "bench/runner/device.h"

static const Option options[] = {
    {"adb", nullptr, "list the attached headsets instead", false},
    {0},
};

static bool list_local(Error *error)
{
    DeviceInfo devices[DEVICE_LIMIT];
    uint32_t count;
    if (!device_list(devices, &count, error))
        return false;
    for (uint32_t i = 0; i < count; i++)
        printf("%s%s\n  driver %s, %s; Vulkan %s%s\n", devices[i].name, i == 0 ? " (default)" : "", devices[i].driver,
               devices[i].driver_version, devices[i].api_version,
               devices[i].software ? "; software, so its times do not predict a headset's" : "");
    return true;
}

static const char *describe(Arena *arena, const Conditions *conditions)
{
    const char *text = *conditions->model ? conditions->model : "unknown model";
    if (*conditions->android_version)
        text = arena_format(arena, "%s, Android %s", text, conditions->android_version);
    if (conditions->battery_percent != CONDITION_UNKNOWN)
        text = arena_format(arena, "%s, battery %d%%", text, conditions->battery_percent);
    if (conditions->thermal_status > 0)
        text = arena_format(arena, "%s, hot (thermal status %d)", text, conditions->thermal_status);
    const char *preset = conditions_headset(conditions);
    return preset ? arena_format(arena, "%s; measured as %s", text, preset)
                  : arena_format(arena, "%s; no preset fits, so give its eye size with --headset", text);
}

static bool list_headsets(const Arguments *arguments, Error *error)
{
    DestinationSettings settings;
    AttachedList list;
    if (!destination_settings_from(arguments, &settings, error) ||
        !attached_list(arguments->arena, settings.adb_patience_s, &list, error))
        return false;
    for (size_t i = 0; i < list.count; i++) {
        Adb adb = {list.headsets[i].serial, settings.adb_patience_s};
        Conditions conditions;
        Error trouble;
        bool ready = attached_is_ready(&list.headsets[i], &trouble) &&
                     conditions_read(&adb, arguments->arena, &conditions, &trouble);
        text_print(stdout, "%s  %s\n", adb.serial, ready ? describe(arguments->arena, &conditions) : trouble.message);
    }
    return true;
}

static bool run(const Arguments *arguments, Error *error)
{
    return argument_text(arguments, "adb") ? list_headsets(arguments, error) : list_local(error);
}

const Command command_devices = {
    .name = "devices",
    .operands = "",
    .summary = "List the Vulkan devices, or the headsets",
    .options = {options},
    .examples = "passbench devices\n"
                "passbench devices --adb\n",
    .run = run,
};
