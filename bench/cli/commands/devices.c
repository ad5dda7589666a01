#include "bench/cli/command.h"
#include "bench/runner/device.h"

static bool run(const Arguments *arguments, Error *error)
{
    (void)arguments;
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

const Command command_devices = {
    .name = "devices",
    .operands = "",
    .summary = "List the Vulkan devices",
    .examples = "passbench devices\n",
    .run = run,
};
