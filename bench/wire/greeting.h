/* The line that the headset's end of a stream starts with. It is text, so that any two builds can read each other's. */
#pragma once

#include "passes/error.h"

#include <stdio.h>

void greeting_write(FILE *file);

/* Fails unless the writer was built from the same sources, and lays structs out the same way. */
bool greeting_check(FILE *file, Error *error);
