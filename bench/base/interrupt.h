/* Ctrl-C as a request, for work that must finish tidily. */
#pragma once

#include <stdbool.h>

/* From now on SIGINT, SIGTERM and SIGHUP only set the flag, and break blocking calls. A second of a kind kills. */
void interrupt_catch(void);

bool interrupt_requested(void);
