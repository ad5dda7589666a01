/* For the files that each make one kind of destination. Commands need only destination.h. */
#pragma once

#include "bench/adb/attached.h"
#include "bench/cli/destination.h"

typedef struct {
    size_t state_size;
    bool (*open)(Destination *destination, Error *error);
    bool (*run)(Destination *destination, const Job *job, const SampleSink *sink, Error *error);
    bool (*close)(Destination *destination, Error *error); /* also after a failure to open */
} DestinationKind;

/* What the options ask of any kind. */
typedef struct {
    const char *device_name; /* or nullptr */
    double adb_patience_s;
    double cool_down_limit_s;
    bool in_xr_session;
    float hz; /* the refresh rate for a session to ask for */
} DestinationSettings;

struct Destination {
    const DestinationKind *kind;
    DestinationSettings settings;
    const Attached *headset; /* nullptr on this machine */
    bool one_of_several;

    Arena arena; /* freed after it closes */
    void *state; /* the kind's own, zeroed */
    DestinationInfo info;
};

extern const DestinationKind destination_local, destination_adb, destination_xr;

bool destination_settings_from(const Arguments *arguments, DestinationSettings *settings, Error *error);
