#include "bench/cli/destination.h"

#include "bench/runner/runner.h"

struct Destination {
    Device device;
    DestinationInfo info;
};

const Option destination_options[] = {
    {"device", "TEXT", "part of a Vulkan device's or driver's name, such as lavapipe or swiftshader", false},
    {0},
};

bool destinations_visit(const Arguments *arguments, DestinationWork *work, void *context, Error *error)
{
    Destination destination = {0};
    if (!device_open(&destination.device, &(DeviceRequest){.name = argument_text(arguments, "device")}, error))
        return false;
    destination.info.device = destination.device.info;
    bool ok = work(&destination, context, error);
    device_close(&destination.device);
    return ok;
}

const DestinationInfo *destination_info(const Destination *destination)
{
    return &destination->info;
}

bool destination_is_one_of_several(const Destination *destination)
{
    (void)destination;
    return false;
}

bool destination_run(Destination *destination, const Job *job, const SampleSink *sink, Error *error)
{
    return runner_run(&destination->device, job, sink, error);
}
