/* Files in ADB_FOLDER, named by their kind and checksum, so that each is pushed once. */
#pragma once

#include "bench/adb/adb.h"

#include <stdint.h>

typedef struct {
    const char *kind;
    unsigned kept; /* of this kind, the most recently used stay and the rest go */
    uint64_t checksum;
    const void *bytes;
    size_t size;
} StoredFile;

/* Pushes the file unless the headset has it. */
bool store_put(const Adb *adb, const StoredFile *file, Error *error);
