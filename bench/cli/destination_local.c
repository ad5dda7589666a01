/* A Vulkan device of this machine, in this process. */
#include "bench/cli/destination_kind.h"
#include "bench/runner/runner.h"

static bool open_device(Destination *destination, Error *error)
{
    Device *device = destination->state;
    if (!device_open(device, &(DeviceRequest){.name = destination->settings.device_name}, error))
        return false;
    destination->info.device = device->info;
    return true;
}

static bool run_on_device(Destination *destination, const Job *job, const SampleSink *sink, Error *error)
{
    return runner_run(destination->state, job, sink, error);
}

static bool close_device(Destination *destination, Error *error)
{
    device_close(destination->state);
    return device_is_valid(destination->state, error);
}

const DestinationKind destination_local = {sizeof(Device), open_device, run_on_device, close_device};
