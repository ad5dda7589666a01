/* Ctrl-C as a request, for work that must finish tidily. */
#pragma once

/* From now on SIGINT, SIGTERM and SIGHUP only set the flag, and break blocking calls. A second of a kind kills. */
void interrupt_catch(void);

bool interrupt_requested(void);

/* Whether the request was SIGTERM or SIGHUP. */
bool interrupt_is_termination(void);

/* Ends the process by the signal that was caught, so that its parent can tell. */
void interrupt_end_process(void);
