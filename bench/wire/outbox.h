/* Writes records on a thread of its own, so that a slow link does not hold up the frames. */
#pragma once

#include "bench/wire/record.h"

typedef struct Outbox Outbox;

/* The file is the outbox's to write until it closes. */
Outbox *outbox_open(FILE *file, Error *error);

/* Copies the payload. It allocates only for a picture, and waits only while megabytes are unsent.
 * False once writing has failed. */
bool outbox_send(Outbox *outbox, RecordKind kind, const void *payload, size_t size);

/* Sends what is left. */
void outbox_close(Outbox *outbox);
